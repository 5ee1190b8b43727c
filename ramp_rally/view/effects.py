"""The sparks for each event on a hole."""

from functools import partial

from common import theme
from common.screens.burst import Burst

spray = partial(Burst, rise=4, size=0.15, gravity=8, least_speed=0.5)

BURSTS = {
    "putt": spray(["#8cf0a0", "#2fae52"], number=8, speed=4),
    "rail": spray([theme.WHITE], number=5, speed=4),
    "boost": spray([theme.GOLD, theme.ORANGE], number=14, speed=7),
    "bonk": spray([theme.WHITE, theme.PINK, theme.GOLD], number=20, speed=11),
    "lip": spray([theme.WHITE], number=6, speed=4),
    "boing": spray([theme.WHITE, theme.PURPLE], number=12, speed=8),
    "sand": spray(["#efd48e", "#c9a55c"], number=12, speed=4),
    "ice": spray([theme.WHITE, "#9fdcf2"], number=8, speed=4),
    "smash": spray(["#e2ab62", "#96602e"], number=18, speed=9),
    "splash": spray([theme.WHITE, theme.CYAN], number=30, speed=4),
    "fall": spray([theme.WHITE, "#c9b99a"], number=22, speed=5),
    "pop": spray([theme.WHITE], number=8, speed=4),
}

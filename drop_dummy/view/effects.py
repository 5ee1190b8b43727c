"""The sparks for what happens to a body in the arena."""

from common.screens.burst import Burst

DUST = ("#ffffff", "#e6edf6")
DUSTY = 0.3  # a landing harder than this, from 0 to 1, raises dust

POOF = Burst(DUST, number=18, speed=6, rise=4, size=0.2, life=0.45)  # the deleted thing's colour is added
POP = Burst(DUST, number=8, speed=5, rise=0, size=0.12, life=0.3)
LANDING = Burst(DUST, 14, speed=6, rise=1.4, size=0.24, life=0.55, glow=0.25, least_number=0, least_speed=0.5)
BURSTS = {  # for the events of these names
    "bang": Burst((*DUST, "#c5ccd8", "#ffb347"), number=22, speed=5, rise=5, size=0.45, life=0.55, glow=0.4),
    "snap": Burst(("#fff3b0", "#ffb347", "#ffffff"), 20, speed=8, rise=3, size=0.14, gravity=18, glow=1),
    "smash": Burst((*DUST, "#e0b090"), number=30, speed=9, rise=5, size=0.36, life=0.7, glow=0.25),
}

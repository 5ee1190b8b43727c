"""The sparks for each event in a maze."""

from common import theme
from common.screens.burst import Burst

STARS = (theme.GOLD, theme.WHITE)

BURSTS = {
    "bump": Burst(
        STARS, number=9, speed=3.5, rise=3, size=0.07, gravity=5, glow=1, height=1.4, least_number=0
    ),
    "bonk": Burst(STARS, number=22, speed=6, rise=6, size=0.1, life=0.7, gravity=9, glow=1, height=1.3),
    "scrape": Burst(["#c8b49a"], number=6, speed=1.6, rise=0.8, size=0.11, glow=0, height=0.08),
    "crumble": Burst(["#c9b48c", "#6a5c48"], number=7, speed=1.5, rise=1.6, size=0.1, glow=0, height=0.05),
    "shuffle": Burst(["#8f8ca8"], number=2, speed=0.7, rise=0.6, size=0.1, glow=0, height=0.08),
}
TILE_BURST = Burst(STARS, number=8, speed=3, rise=3, size=0.07, glow=1, height=0.6)  # with any tile's sound

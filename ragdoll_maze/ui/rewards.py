"""The hats that stars earn. Their models are in common/characters/hats.py."""

from common import theme
from common.characters.hats import HATS
from common.menus.reward_page import Rewards

STARS = {"No hat": 0, **dict(zip(HATS, (4, 8, 14, 21, 28, 36, 55, 78, 100), strict=True))}  # that each takes
# Each one's icon and colour, for the menu.
SYMBOLS = {
    "No hat": ("person", theme.ICE),
    "Party hat": ("fill 12,4 20,22 4,22; disc 12,3.5,2.8; cut line 4,17 20,12", "#ff4f9a"),
    "Traffic cone": ("fill 10,2 14,2 19,20 5,20; line 2,21 22,21; cut line 4,11 20,11", "#ff6a1a"),
    "Top hat": ("fill 6,3 18,3 17,19 7,19; line 2,20 22,20; cut line 4,15 20,15", "#b48cff"),
    "Viking helmet": (
        "disc 12,18,8; cut fill 0,20 24,20 24,24 0,24; line 6,13 2,9 3,3; line 18,13 22,9 21,3",
        "#aab6c8",
    ),
    "Rubber duck": (
        "disc 11,16,7; disc 15,7,5; fill 18,5 24,8 18,10; fill 1,9 9,12 5,19; cut disc 16,6,1",
        "#ffdd2e",
    ),
    "Crown": ("fill 1,6 7,12 12,3 17,12 23,6 20,20 4,20", "#ffc42e"),
    "Chef's hat": (
        "disc 6,9,5; disc 12,7,6; disc 18,9,5; fill 6,10 18,10 18,22 6,22; cut line 4,18 20,18",
        "#fffaf0",
    ),
    "Pumpkin": (
        "disc 8,14,7; disc 16,14,7; line 12,8 14,2; cut line 9,10 9,19; cut line 15,10 15,19",
        "#ff8a1e",
    ),
    "Wizard's hat": ("fill 17,1 15,8 18,19 6,19 10,6; line 1,21 23,21; cut disc 12,14,2", "#6f8cff"),
}
HAT_REWARDS = Rewards("Hats", "maze_hat", STARS, SYMBOLS)

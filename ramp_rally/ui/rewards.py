"""The colours of ball that stars earn."""

from common.menus.reward_page import Rewards

COLORS = {
    "White": "#ffffff",
    "Lemon": "#fff24d",
    "Bubblegum": "#ff8fd0",
    "Tangerine": "#ff9a2e",
    "Ice blue": "#7fe3ff",
    "Ruby": "#ff3b4e",
    "Violet": "#b77bff",
    "Lime": "#ccff33",
    "Midnight": "#39406e",
    "Gold": "#e8b21a",
}
STARS = dict(zip(COLORS, (0, 1, 3, 5, 7, 9, 12, 15, 18, 21), strict=True))  # that each takes
SYMBOLS = {name: ("disc 12,12,10", color) for name, color in COLORS.items()}
BALLS = Rewards("Balls", "golf_ball", STARS, SYMBOLS)

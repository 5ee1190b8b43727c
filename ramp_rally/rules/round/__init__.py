"""A round of golf: a course's holes one after another, the players' turns, and the autosave."""

from ramp_rally.rules.round.round import Course, Round
from ramp_rally.rules.round.turns import MOST_PLAYERS

__all__ = ["MOST_PLAYERS", "Course", "Round"]

"""A class's bots, ranked by their marks over several levels."""

from common.bots.contest.contest import Contest, Standing, levels_for
from common.bots.contest.marking import Mark

__all__ = ["Contest", "Mark", "Standing", "levels_for"]

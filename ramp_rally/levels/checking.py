"""What --check does for a course: it proves that each hole can be made in par."""

from common.levels.errors import in_table
from common.words import counted
from ramp_rally.levels.solver import USUAL_ADVICE, solve
from ramp_rally.levels.strays import strays
from ramp_rally.rules import Hole
from ramp_rally.rules.round import Round


def check(round: Round) -> str:
    """A short report on the course. Raises LevelError if the solver cannot make par on a hole."""
    holes, needed, notes = round.course.holes, [], ""
    for number, (layout, obstacles) in enumerate(holes, 1):
        off = strays(layout, round.course.things[number - 1])
        remark = f"{', '.join(off)} {'is' if len(off) == 1 else 'are'} off the fairway"
        advice = f"{remark}, so move that inside the rails" if off else USUAL_ADVICE
        with in_table(
            "hole", number - 1, label=f"hole {number}" + (f" ({layout.name})" if layout.name else "")
        ):
            needed.append(f"{len(solve(Hole(layout, obstacles, []), advice))}/{layout.par}")
        notes += f"; on hole {number}, {remark}" if off else ""
    size = f"{counted(len(holes), 'hole')}, par {sum(layout.par for layout, _ in holes)}"
    return f"{size}, solver's strokes/par: {' '.join(needed)}{notes}"

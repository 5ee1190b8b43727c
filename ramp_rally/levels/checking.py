"""What --check does for a course: it proves that each hole can be made in par."""

from common.levels.errors import LevelError, NotProvedError, in_table
from common.words import counted
from ramp_rally.levels.generating.supply import HoleSupply
from ramp_rally.levels.probing import unplannable_kind
from ramp_rally.levels.solver import USUAL_ADVICE, solve
from ramp_rally.levels.strays import loose_ends, strays
from ramp_rally.rules import Hole
from ramp_rally.rules.round import Round
from ramp_rally.rules.round.generated import NINE, GeneratedRound


def check(round: Round) -> str:
    """A short report on the course. Raises LevelError if the solver cannot make par on a hole."""
    if isinstance(round, GeneratedRound):
        return check_generated(round)
    holes = round.course.holes
    needed, doubts = [], []
    notes = ""
    for number, (layout, obstacles) in enumerate(holes, 1):
        hole = Hole(layout, obstacles, [], round.seed)
        things = round.course.things[number - 1]
        # Things with hooks may move one another, or do their work from anywhere.
        off = [] if hole.scripted_kinds else strays(layout, things)
        remark = f"{', '.join(off)} {'is' if len(off) == 1 else 'are'} off the fairway"
        advice = f"{remark}, so move that inside the rails" if off else USUAL_ADVICE
        advice += "".join(f"; {words}" for words in loose_ends(hole, things))
        label = f"hole {number}" + (f" ({layout.name})" if layout.name else "")
        with in_table("hole", number - 1, label=label):
            try:
                needed.append(f"{len(solve(hole, advice))}/{layout.par}")
            except LevelError:
                kind = unplannable_kind(hole)
                if not kind:
                    raise
                needed.append(f"?/{layout.par}")
                doubts.append(f"the solver cannot plan for {kind.__name__} on {label}")
        notes += f"; on hole {number}, {remark}" if off else ""
    size = f"{counted(len(holes), 'hole')}, par {sum(layout.par for layout, _ in holes)}"
    report = f"{size}, solver's strokes/par: {' '.join(needed)}{notes}"
    if doubts:
        raise NotProvedError("; ".join([report, *doubts]))
    return report


def check_generated(round: GeneratedRound) -> str:
    """Proves a day's nine holes, or Endless's first 18. It also tells of each candidate that was refused."""
    assert isinstance(round.supply, HoleSupply)
    pars, needed, notes = [], [], ""
    for number in range(1, (NINE if round.day else 2 * NINE) + 1):
        strokes, refusals = round.supply.prove(round.seed, number)
        pars.append(round.supply.par(round.seed, number))
        needed.append(f"{strokes}/{pars[-1]}")
        notes += "".join(f"; refused for hole {number}: {refusal}" for refusal in refusals)
    size = f"{round.title.replace('Seed', 'seed')}, {len(pars)} holes, par {sum(pars)}"
    return f"{size}, solver's strokes/par: {' '.join(needed)}{notes}"

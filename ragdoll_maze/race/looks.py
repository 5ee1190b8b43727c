"""How the two ragdolls look. Each has its own hat and colour, and poses for barging and being barged."""

from common import theme
from common.characters.hats import hat
from common.kinematics import Vec, clamp, wave
from common.stage import Glow, Solid, ring
from ragdoll_maze.entities.ragdoll import RagdollLook
from ragdoll_maze.race import barging
from ragdoll_maze.race.rules import Race
from ragdoll_maze.rules import Run
from ragdoll_maze.view import poses
from ragdoll_maze.view.acting import Acting
from ragdoll_maze.view.poses import Pose

HATS = ("Rubber duck", "Viking helmet")
HAT_SCALES = (1.3, 1.1)  # so that the two are easy to tell apart from above
COLORS = (theme.CYAN, theme.ORANGE)
TROUSERS = ("#1f6fd0", "#a8321e")
HAT_HEIGHT, HAT_SIZE = 1.7, 0.38  # units, over a mod's ragdoll that has no face to put it on
PEEK = 0.38  # units that each is drawn to one side in the countdown, if one would hide the other
FLIP_HEIGHT = 1.1  # units
FLIP_TIME = 0.5  # seconds


def sent_flying(time: float, way: Vec) -> Pose:
    """A cartwheel, and then flat on its back."""
    if (share := time / FLIP_TIME) >= 1:
        return poses.lying(time)
    flap = 40 * wave(time, 0.12)
    limbs = (0, 130 + flap, 0, 130 - flap), (flap, 45, -flap, 45)
    body = (-50 * share, 180, (360 if way.x < 0 else -360) * share)
    return Pose("scared", *limbs, body, 4 * FLIP_HEIGHT * share * (1 - share))


def lunging(time: float, way: Vec) -> Pose:
    """Head first, with its arms out behind."""
    out = clamp(2 * wave(time, 2 * barging.LUNGE_TIME), 0, 1)
    return Pose("wince", (70, 35, 70, 35), (45, 8, 20, 8), (65, way.heading, 0), 0.15, way * (0.4 * out))


class RaceActing(Acting):
    def __init__(self, look: RagdollLook, race: Race, player: int) -> None:
        super().__init__(look)
        self.race, self.player = race, player

    def choose(self, run: Run, time: float, afraid: bool) -> Pose | str:
        race, racer = self.race, self.race.racers[self.player]
        usual = super().choose(run, time, afraid)
        if not barging.is_there(run):
            return usual
        if racer.is_down(race.time):
            return sent_flying(race.time - racer.knocked_at, racer.knock)
        if racer.is_lunging(race.time):
            gap = race.runs[1 - self.player].doll.position - run.doll.position
            way = gap if gap.length < 2 * barging.LUNGE_REACH else run.doll.velocity
            return lunging(race.time - racer.lunged_at, (way * 100).capped(1))
        is_dazed = race.time < racer.knocked_at + barging.SAFE_TIME
        return "dizzy" if is_dazed and isinstance(usual, str) else usual


class RacerLook:
    def __init__(self, race: Race, player: int) -> None:
        self.race, self.player = race, player
        self.doll = doll = RagdollLook()
        self.ring = Glow(ring(0.56, 0.68), parent=doll, y=0.08, color=COLORS[player])  # in its own half only
        self.acting = RaceActing(doll, race, player) if hasattr(doll, "face") else None
        if self.acting:
            self.acting.wear(HATS[player])
            self.acting.hat.scale = HAT_SCALES[player]
            doll.torso.color = COLORS[player]
            for leg in doll.legs:
                leg.color = TROUSERS[player]
        else:
            Solid(hat(HATS[player]), parent=doll, y=HAT_HEIGHT, scale=HAT_SIZE)

    def refresh(self, blend: float, time: float, seconds: float, calm: bool) -> None:
        run = self.race.runs[self.player]
        self.doll.follow(run.doll, blend, time, run.size)
        if self.race.elapsed < 0 and len({one.doll.position.x for one in self.race.runs}) == 1:
            self.doll.x += (2 * self.player - 1) * PEEK * min(1, -self.race.elapsed)
        if self.acting:
            self.acting.refresh(run, time, seconds, calm)

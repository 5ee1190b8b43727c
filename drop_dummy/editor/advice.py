"""Checks the scene that is being edited, and plays its first seconds. This runs in a worker process."""

import math
import re
from collections.abc import Iterator
from contextlib import closing
from typing import NamedTuple

import numpy as np

from common.hud.sketch import joined_up
from common.levels.advice import Advice
from common.levels.errors import LevelError, Place, TablePath
from common.levels.toml.document import TomlDocument
from common.rotations import Array
from common.simulation import STEP, Point
from drop_dummy.body import Body
from drop_dummy.editor.scene.resting import overlaps
from drop_dummy.editor.scene.still import StillScene
from drop_dummy.editor.scene.tables import Kinds, SceneTables
from drop_dummy.levels.checking import check
from drop_dummy.levels.scene_file import build
from drop_dummy.machine import Machine
from drop_dummy.rules import Sandbox
from drop_dummy.rules.actor import Actor

SECONDS = 5  # that are played
LOOK_EVERY = 4  # steps
SPACING = 0.3  # units between the points of a path. A body that goes no further than this gets none.
MOST_LINES, MOST_HITS = 1200, 40  # to draw; with more lines, the paths get coarser
FAR = 2.0  # units; only a body that has gone this far gets a dot where it stops
STILL = 0.2  # units/s; a slower body has stopped
DEEP = 0.15  # units; Bullet eases a smaller overlap apart unseen


class Paths(NamedTuple):
    """Where the bodies go."""

    # For each body's table. Those of bodies that hooks have added are under ().
    lines: dict[TablePath, Array]
    hits: Array  # the places of the hardest knocks
    stops: Array  # where bodies come to rest


def place_of(actor: Actor) -> list[float]:
    return actor.rig.poses()[actor.rig.main, :3].tolist()


class Tracker:
    """Plays a sandbox, and notes where its bodies go."""

    def __init__(self, sandbox: Sandbox, tables: SceneTables) -> None:
        self.sandbox = sandbox
        self.hits: list[tuple[float, Point]] = []  # the strength and the place of each knock
        self.paths = {actor: tables.named.get(actor.name, ()) for actor in sandbox.actors}
        self.points: dict[Actor, list[list[float]]] = {}
        self.wheels = {actor for actor in sandbox.actors if actor.body.axle and actor.rig.ties}

    def play(self, seconds: float) -> None:
        sandbox = self.sandbox
        for step in range(round(seconds / STEP)):
            if step % LOOK_EVERY == 0:
                self.note_places()
            sandbox.step()
            for event in sandbox.events:
                if event.name == getattr(event.source, "sound", ""):
                    self.hits.append((event.strength, event.place))
            sandbox.events.clear()

    def note_places(self) -> None:
        for actor in self.sandbox.movers():
            place = place_of(actor)
            points = self.points.setdefault(actor, [place])
            if math.dist(points[-1], place) > SPACING:
                points.append(place)

    def found(self) -> Paths:
        movers = set(self.sandbox.movers())
        lines: dict[TablePath, list[Array]] = {}
        stops = []
        moved = {actor: points for actor, points in self.points.items() if len(points) > 1}
        if moved.keys() - self.wheels:  # a car needs only one line
            moved = {actor: points for actor, points in moved.items() if actor not in self.wheels}
        stride = 1 + sum(map(len, moved.values())) // MOST_LINES
        for actor, points in moved.items():
            end = place_of(actor) if actor in movers else points[-1]
            lines.setdefault(self.paths.get(actor, ()), []).append(joined_up([*points[::stride], end]))
            if actor in movers and len(points) * SPACING > FAR and math.hypot(*actor.rig.velocity()) < STILL:
                stops.append(end)
        hits = [place for _, place in sorted(self.hits, reverse=True)[:MOST_HITS]]
        return Paths(
            {path: np.concatenate(some) for path, some in lines.items()},
            np.reshape(hits, (-1, 3)),
            np.reshape(stops, (-1, 3)),
        )


def loads_things(body: Body) -> bool:
    """A machine that does something of its own at the start may take in what is there, as a cannon does."""
    return isinstance(body, Machine) and type(body).on_start is not Machine.on_start


def overlap_in(tables: SceneTables, sandbox: Sandbox) -> Advice | None:
    """The sandbox has already moved apart what was deep inside something, so the scene is set out again."""
    scene = StillScene(tables.kinds, sandbox.arena)
    with closing(scene.sandbox):
        scene.show(tables)
        for path, other in overlaps(scene, DEEP):
            bodies = [scene.placed[one].actor.body for one in (path, other) if one]
            if not any(body.pose or loads_things(body) for body in bodies):  # a pose is saved as it lay
                name = f'"{tables.names[other]}"' if other else "the floor"
                words = f'"{tables.names[path]}" starts inside {name}, and may jump out'
                return Advice("unsure", words, Place(table=path))
    return None


def what_moves(sandbox: Sandbox, found: Paths) -> str:
    if found.lines:
        return f"The lines show the first {SECONDS} seconds"
    if keys := [key.upper() for group in sandbox.key_groups() for key in group]:
        return f"Nothing moves by itself: in play, hold {' or '.join(keys)}"
    return "Nothing moves by itself"


def advise(document: TomlDocument, page: int) -> Iterator[Advice]:
    tables = SceneTables(document.tables(), Kinds())
    try:
        sandbox = build(document)  # just as --check does, so that the two agree
    except LevelError as error:
        name = re.match('"(.+?)" (is too large|starts inside)', error.problem)
        if name and not error.place.table:
            error.place = error.place._replace(table=tables.named.get(name[1], ()))
        raise
    with closing(sandbox):
        counts = ", ".join(count for count in check(sandbox).split(", ") if not count.startswith("0 "))
        tracker = Tracker(sandbox, tables)
        yield Advice("thinking", "Playing the first seconds…")
        warning = overlap_in(tables, sandbox)
        for _ in range(SECONDS - 1):
            tracker.play(1)
            yield Advice("thinking", "Playing the first seconds…", found=tracker.found())
        tracker.play(1)
        found = tracker.found()
        if not sandbox.scene.bodies:
            yield Advice("good", "Choose a thing on the left, and tap where it goes")
        elif warning:
            yield warning._replace(found=found)
        else:
            words = f"Ready: {counts or 'only scenery'}. {what_moves(sandbox, found)}."
            yield Advice("good", words, found=found)

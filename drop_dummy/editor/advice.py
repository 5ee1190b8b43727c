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
from common.levels.toml_document import TomlDocument
from common.rotations import Array
from common.simulation import STEP
from drop_dummy.body import Body
from drop_dummy.editor.resting import overlaps
from drop_dummy.editor.still import StillScene
from drop_dummy.editor.tables import Kinds, SceneTables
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

    lines: dict[
        TablePath, Array
    ]  # for each body's table. Those of bodies that hooks have added are under ().
    hits: Array  # the places of the hardest knocks
    stops: Array  # where bodies come to rest


class Tracker:
    """Plays a sandbox, and notes where its bodies go."""

    def __init__(self, sandbox: Sandbox, tables: SceneTables) -> None:
        self.sandbox, self.hits = sandbox, list[tuple[float, tuple[float, ...]]]()
        self.paths = {actor: tables.named.get(actor.name, ()) for actor in sandbox.actors}
        self.points: dict[Actor, list[list[float]]] = {}
        self.wheels = {actor for actor in sandbox.actors if actor.body.axle and actor.rig.ties}

    def play(self, seconds: float) -> None:
        sandbox = self.sandbox
        for step in range(round(seconds / STEP)):
            for actor in sandbox.movers() if step % LOOK_EVERY == 0 else ():
                place = actor.rig.poses()[actor.rig.main, :3].tolist()
                if math.dist((points := self.points.setdefault(actor, [place]))[-1], place) > SPACING:
                    points.append(place)
            sandbox.step()
            self.hits += [
                (one.strength, one.place)
                for one in sandbox.events
                if one.name == getattr(one.source, "sound", "")
            ]
            sandbox.events.clear()

    def found(self) -> Paths:
        movers, lines, stops = set(self.sandbox.movers()), dict[TablePath, list[Array]](), []
        moved = {actor: points for actor, points in self.points.items() if len(points) > 1}
        if moved.keys() - self.wheels:  # a car needs only one line
            moved = {actor: points for actor, points in moved.items() if actor not in self.wheels}
        stride = 1 + sum(map(len, moved.values())) // MOST_LINES
        for actor, points in moved.items():
            end = actor.rig.poses()[actor.rig.main, :3].tolist() if actor in movers else points[-1]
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
                return Advice(
                    "unsure",
                    f'"{tables.names[path]}" starts inside {name}, and may jump out',
                    Place(table=path),
                )
    return None


def advise(document: TomlDocument, page: int) -> Iterator[Advice]:
    tables = SceneTables(document.tables(), Kinds())
    try:
        sandbox = build(document)  # just as --check does, so that the two agree
    except LevelError as error:
        if not error.place.table and (
            name := re.match('"(.+?)" (is too large|starts inside)', error.problem)
        ):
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
        words = f"The lines show the first {SECONDS} seconds" if found.lines else "Nothing moves by itself"
        if keys := [key.upper() for group in sandbox.key_groups() for key in group if not found.lines]:
            words += f": in play, hold {' or '.join(keys)}"
        if not sandbox.scene.bodies:
            yield Advice("good", "Choose a thing on the left, and tap where it goes")
        else:
            yield (warning or Advice("good", f"Ready: {counts or 'only scenery'}. {words}."))._replace(
                found=found
            )

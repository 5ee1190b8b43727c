"""Draws the bodies in the arena, and the marker that shows where the hand is."""

from collections import defaultdict
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from common import theme
from common.rotations import Array, unit
from common.stage import Glow, Instances, Model, Solid, Stage, cylinder, lathe, ring
from common.view import View
from drop_dummy.link import Link
from drop_dummy.physics.rig import Rig
from drop_dummy.rules import Sandbox
from drop_dummy.rules.actor import Actor
from drop_dummy.rules.tools import Target
from drop_dummy.shapes import FAR_MODELS
from drop_dummy.view.body_look import BodyLook
from drop_dummy.view.faces import Faces
from drop_dummy.view.fitting_looks import HOVER_GLOW, FittingLooks
from drop_dummy.view.links.link_looks import LinkLooks, Shown

MARKER_RADIUS = 0.26  # units
FAR = 18.0  # units from the camera; at low quality, a part that is further off is drawn with fewer triangles

Rows = NDArray[np.int64]


class BodyLooks:
    """Draws every body. Parts that share a model are one Instances, and each part is a row in the arrays."""

    def __init__(self) -> None:
        self.actors: list[Actor] = []
        self.instances: dict[Model, Instances] = {}
        self.looks: dict[Actor, BodyLook] = {}
        self.with_entities: list[Actor] = []
        self.rows: dict[Model, Rows] = {}
        self.first_rows: dict[Actor, int] = {}
        self.rig_rows: dict[Rig, int] = {}  # the same, for the links
        self.moves = self.edits = self.revision = 0  # the sandbox's counts, at the last look
        self.fitting_looks, self.link_looks, self.faces = FittingLooks(), LinkLooks(), Faces()
        self.preview_looks = LinkLooks()  # for the link that the player is making
        self.owners: Rows = np.zeros(0, int)
        self.scales = self.colors = np.zeros(0)
        self.before = self.now = (-1.0, np.zeros((0, 7)))  # a time, and the poses then

    def set_actors(self, actors: list[Actor]) -> None:
        old, self.looks = {look.origin.key: look for look in self.looks.values()}, {}
        for actor in actors:
            key = actor.origin.key
            self.looks[actor] = old.pop(key) if key in old and old[key].suits(actor) else BodyLook(actor)
        for look in old.values():
            look.remove()
        self.with_entities = [actor for actor, look in self.looks.items() if look.holders]
        self.actors = actors.copy()
        counts = [len(actor.rig.ids) for actor in actors]
        self.first_rows = dict(zip(actors, accumulate(counts, initial=0), strict=False))
        self.rig_rows = {actor.rig: row for actor, row in self.first_rows.items()}
        rows = defaultdict(list)
        for actor, first in self.first_rows.items():
            for piece, model in self.looks[actor].models.items():
                rows[model].append(first + piece)
        self.rows = {model: np.array(numbers) for model, numbers in rows.items()}
        for model in self.instances.keys() - {*rows, *map(FAR_MODELS.get, rows)}:
            self.instances.pop(model).remove()
        faces = [(actor, look.face) for actor, look in self.looks.items() if look.face]
        self.faces.set_heads(
            [(actor, self.first_rows[actor] + piece, size) for actor, (piece, size) in faces]
        )
        self.owners = np.repeat(np.arange(len(actors)), counts)
        self.scales = np.repeat([look.scale for look in self.looks.values()], counts)

    def set_colors(self) -> None:
        self.colors = np.array([(*theme.rgba(actor.color)[:3], 0) for actor in self.actors])[self.owners]
        for actor in self.with_entities:
            for solid in self.looks[actor].tinted:
                solid.color = actor.color

    def refresh(
        self,
        sandbox: Sandbox,
        time: float,
        hovered: Target | None,
        view: View,
        preview: list[Shown],
        lit_link: Link | None,
    ) -> None:
        changed = sandbox.things.revision != self.revision
        if changed:
            self.set_actors(sandbox.actors)
        if changed or sandbox.edits != self.edits:
            self.set_colors()
        self.revision, self.edits = sandbox.things.revision, sandbox.edits
        if not self.actors:
            self.fitting_looks.refresh({}, np.zeros(0), time, hovered)
            self.link_looks.refresh([], {}, np.zeros(0), time, None)
            self.preview_looks.refresh(preview, {}, np.zeros((0, 7)), time, None)
            return
        jumped = changed or sandbox.moves != self.moves
        self.moves = sandbox.moves
        if jumped or sandbox.time != self.now[0]:
            # Reading poses is slow, so read once a frame, and blend from the reading before.
            reading = (sandbox.time, np.concatenate([actor.rig.poses() for actor in self.actors]))
            self.before = reading if jumped else self.now
            self.now = reading
        poses = self.poses_at(time)
        self.fitting_looks.refresh(self.first_rows, poses, time, hovered)
        links = [(one.link, sandbox.ties[key], one.color) for key, one in sandbox.links.items()]
        self.link_looks.refresh(links, self.rig_rows, poses, time, lit_link)
        self.preview_looks.refresh(preview, self.rig_rows, poses, time, None)
        self.faces.refresh(sandbox, poses, view)
        glowing = self.actors.index(hovered.actor) if hovered and not hovered.fitted else -1
        for actor in self.with_entities:
            lit = hovered == Target(actor)
            self.looks[actor].refresh(poses[self.first_rows[actor] :], time, lit)
        self.colors[:, 3] = (self.owners == glowing) * HOVER_GLOW
        low_detail = Stage.current.quality.name == "low"
        far = (np.linalg.norm(poses[:, :3] - view.eye, axis=1) > FAR * self.scales) & low_detail
        for model, rows in self.rows.items():
            if far_model := FAR_MODELS.get(model):
                self.draw(far_model, rows[far[rows]], poses)
                rows = rows[~far[rows]]
            self.draw(model, rows, poses)

    def draw(self, model: Model, rows: Rows, poses: Array) -> None:
        if model not in self.instances and len(rows):
            self.instances[model] = Instances(model, self.actors[self.owners[rows[0]]].body.gloss)
        if instances := self.instances.get(model):
            instances.place(poses[rows], self.scales[rows], self.colors[rows])

    def poses_at(self, time: float) -> Array:
        (start, old), (end, new) = self.before, self.now
        if not start <= time < end:
            return new
        # The quaternions q and -q are one rotation, so blend from whichever is nearer.
        same_way = np.where((old[:, 3:] * new[:, 3:]).sum(1, keepdims=True) < 0, -1, 1)
        old = np.hstack([old[:, :3], old[:, 3:] * same_way])
        poses = old + (new - old) * ((time - start) / (end - start))
        poses[:, 3:] = unit(poses[:, 3:])
        return poses


class Marker(Solid):
    """A wire sphere at the hand's target, with a line down to the floor to show where that is."""

    def __init__(self) -> None:
        super().__init__()

        def hoop(radius: float) -> Model:
            wire = [(radius - 0.016, 0), (radius, -0.016), (radius + 0.016, 0), (radius, 0.016)]
            return lathe([*wire, wire[0]], sides=16)

        hoops = [hoop(MARKER_RADIUS).turned(x=90, y=turn) for turn in (0, 60, 120)]
        self.wire_sphere = Glow(Model.joined([*hoops, hoop(MARKER_RADIUS)]), parent=self, on_top=True)
        self.line = Glow(cylinder(0.02, 1, sides=4), parent=self, color="#ffffffb0")
        Glow(ring(0.22, 0.3, 20), parent=self, y=0.02, color="#ffffffd0")

    def refresh(self, sandbox: Sandbox) -> None:
        self.visible = sandbox.hand is not None
        if sandbox.hand:
            x, y, z = sandbox.hand.target.tolist()
            self.position, self.wire_sphere.y, self.line.scale_y = (x, 0, z), y, y

"""Joins the sandbox to the stage, the HUD and the controls."""

import math
from typing import Any

from common.app import App
from common.game import Game
from common.simulation import Event
from common.stage import Lights
from drop_dummy.body import Body
from drop_dummy.cast import Cast, Marker
from drop_dummy.entities import arena
from drop_dummy.hud import SandboxHud
from drop_dummy.orbit import Orbit
from drop_dummy.player import Player
from drop_dummy.rules import Actor, Sandbox, limit_for

DUSTY = 0.3  # a landing harder than this, from 0 to 1, raises dust
DUST = ("#ffffff", "#e6edf6")
LIGHTS = Lights(
    background="#cfe4f7",
    sky=("#e2eeff", 0.62),
    ground=("#c4cfe0", 0.8),
    sun=("#fff4e0", 0.74),
    sun_from=(-7, 20, -11),
    fog_density=0.013,
)


class SandboxGame(Game[Sandbox, SandboxHud]):
    keys: tuple[tuple[str, str], ...] = (
        ("Click", "Drop a ragdoll on the ground"),
        ("Drag", "Grab a thing; let go to throw"),
        ("Arrows, Space", "Move a cursor; drop, grab, let go"),
        ("Wheel, {q} {e}", "Zoom, or lift what you hold"),
        ("Right-drag, {w} {a} {s} {d}", "Turn the camera"),
        ("F, R", "Slow motion, reset"),
    )
    works_while_paused = True

    def __init__(self, app: App, rules: Sandbox) -> None:
        kinds = sorted(rules.kinds.values(), key=lambda kind: kind.key)
        props = {kind.key: kind.label or kind.__name__ for kind in kinds if len(kind.key) == 1}
        self.keys += ((", ".join(props).upper(), ", ".join(props.values())),)
        hud = SandboxHud(lambda key: self.player.command(key), app.controls.labels(), props)
        super().__init__(app, rules, hud, LIGHTS)
        edge = arena.SIZE / 2 + arena.WALL_THICKNESS
        self.stage.shadows.cover((-edge, 0, -edge), (edge, arena.WALL_HEIGHT, edge))
        self.arena, self.cast, self.marker = arena.ArenaLook(), Cast(), Marker()
        self.shown_orbit = Orbit()
        self.view = self.shown_orbit.view(self.stage.view_width)
        self.player = Player(rules, self.controls, self.view)
        self.arena.follow(self.view.eye, math.inf)

    @property
    def speed(self) -> float:
        return self.rules.speed

    def take_over(self, old: Any) -> None:
        self.player.orbit, self.shown_orbit = Orbit(**vars(old.player.orbit)), Orbit(**vars(old.shown_orbit))
        self.arena.follow(old.view.eye, math.inf)
        self.rules.let_go()

    def input(self, key: str) -> None:
        self.player.input(key)

    def steer(self, seconds: float) -> None:
        self.player.steer(seconds, {key for key, button in self.hud.camera.items() if button.pressed})

    def react(self, event: Event) -> None:
        if not isinstance(body := event.source, Body):
            return
        if event.name == "reused":
            self.app.notify(
                f"The arena holds {limit_for(body)} {body.group.lower()}, so the oldest was reused"
            )
        elif event.name == "pop":
            self.sparks.burst(event.place, DUST, 8, speed=5, rise=0, size=0.12, life=0.3)
        elif event.name == body.sound and event.strength > DUSTY:
            count, speed = round(14 * event.strength), 3 + 3 * event.strength
            self.sparks.burst(event.place, DUST, count, speed, rise=1.4, size=0.24, life=0.55, glow=0.25)

    def lit_up(self) -> Actor | None:
        """What is held, or would be by a press."""
        if hand := self.rules.hand:
            return next(actor for actor in self.rules.actors if actor.rig is hand.rig)
        return self.rules.actor_at(self.player.pointed_at())

    def draw(self, seconds: float) -> None:
        self.shown_orbit.glide_to(self.player.orbit, self.eased(seconds))
        self.view, set_back = self.shown_orbit.framed(self.stage.view_width)
        self.player.view = self.view
        self.stage.show_view(self.view, set_back)
        self.arena.follow(self.view.eye, self.eased(seconds))
        self.cast.follow(self.rules, self.shown_time(self.rules.time), self.lit_up())
        self.marker.follow(self.rules)
        cursor = self.player.cursor
        self.hud.follow(
            self.rules, self.player.lifts, self.controls.pointer, cursor.place if cursor.by_keys else None
        )

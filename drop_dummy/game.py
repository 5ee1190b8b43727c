"""Joins the sandbox to the stage, the HUD and the controls."""

import math
from collections.abc import Callable
from typing import Any

from common.app.app import App
from common.screens.game import Game
from common.simulation import Event
from common.stage import Lights
from drop_dummy.body import Body
from drop_dummy.entities import arena, blast
from drop_dummy.fitting import Fitting
from drop_dummy.levels import saving
from drop_dummy.rules import Sandbox
from drop_dummy.rules.actor import Actor
from drop_dummy.rules.scene import MOST_FITTINGS
from drop_dummy.rules.tools import Target
from drop_dummy.ui.hud import SandboxHud
from drop_dummy.ui.player import Player
from drop_dummy.view.body_looks import BodyLooks, Marker
from drop_dummy.view.camera import Orbit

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
        ("Right-drag,\n{w} {a} {s} {d}", "Turn the camera"),
        ("F, R", "Slow motion, reset"),
        ("X, Delete, U", "Blast, delete one thing, undo"),
    )
    works_while_paused = True
    lab_view = "drop_dummy.view.lab_view:SandboxLabView"

    def __init__(self, app: App, rules: Sandbox) -> None:
        kinds = sorted(rules.kinds.values(), key=lambda kind: kind.key)
        props = {kind.key: kind.label or kind.__name__ for kind in kinds if len(kind.key) == 1}
        fittings = {
            name: (kind.label or kind.__name__, kind.hint) for name, kind in rules.fitting_kinds.items()
        }
        fitting_keys = {kind.key: fittings[name][0] for name, kind in rules.fitting_kinds.items() if kind.key}
        self.keys += tuple((", ".join(row).upper(), ", ".join(row.values())) for row in (props, fitting_keys))
        super().__init__(app, rules, SandboxHud(self.command, app.controls.labels(), props, fittings), LIGHTS)
        edge = arena.SIZE / 2 + arena.WALL_THICKNESS
        tops = [actor.rig.bounds()[1, 1] for actor in rules.actors if actor.rig.fixed]
        self.stage.shadows.cover(
            (-edge, 0, -edge), (edge, min(max([arena.WALL_HEIGHT, *tops]), arena.CEILING), edge)
        )
        self.arena, self.body_looks, self.marker = arena.ArenaLook(), BodyLooks(), Marker()
        self.shown_orbit = Orbit(**rules.scene.camera.model_dump())
        self.view = self.shown_orbit.view(self.stage.view_width)
        self.player = Player(rules, self.controls, self.view, app.notify)
        if rules.scene.hint and not rules.steps:
            app.notify(rules.scene.hint)
        self.arena.follow(self.view.eye, math.inf)

    @property
    def speed(self) -> float:
        return self.rules.speed

    def take_over(self, old: Any) -> None:
        if old.rules.scene.camera.model_dump() == self.rules.scene.camera.model_dump():  # or show the new one
            self.player.orbit, self.shown_orbit = (
                Orbit(**vars(old.player.orbit)),
                Orbit(**vars(old.shown_orbit)),
            )
            self.arena.follow(old.view.eye, math.inf)
        self.hud.drawer.shown = old.hud.drawer.shown
        self.player.tool = old.player.tool if old.player.tool in self.hud.tools else ""
        self.rules.let_go()
        if old.rules.edited and not self.rules.edited:
            self.hud.drawer.shown = True  # the scene has been reloaded, so bring the Undo button into sight

    def menu_entries(self) -> dict[str, Callable[[], object]]:
        return {"Save scene": self.app.menu.closing(self.save)}

    def save(self) -> None:
        app, folder = self.app, self.app.info.users_folder
        try:
            path = saving.save(
                self.rules, folder, app.session.level.stem, self.player.orbit.camera(), app.paused
            )
        except OSError as error:
            app.notify(f"Cannot save the scene in {folder}: {error.strerror}")
        else:
            app.notify(f"Saved as {path}. It is under Levels in the menu.")

    def command(self, name: str) -> None:
        """A button in the strip."""
        if name == "tools":  # folding them away gives the hand back, so that no tool is in use unseen
            self.hud.drawer.shown, self.player.tool = not self.hud.drawer.shown, ""
        elif name.startswith("tool "):
            tool = name.removeprefix("tool ")
            self.player.tool = "" if tool == self.player.tool else tool
        elif name == "pause":
            self.app.keys.handle_in_play("p")
        elif name == "r":
            self.app.restart()
        else:
            self.player.command(name)

    def input(self, key: str) -> None:
        if key == "r":
            self.command(key)
        else:
            self.player.input(key)

    def steer(self, seconds: float) -> None:
        pressed = {key for key, button in self.hud.camera.items() if button.pressed}
        self.player.steer(seconds, pressed, self.app.paused)

    def react(self, event: Event) -> None:
        body = event.source
        if event.name == "blast":
            blast.show(self.sparks, event.place)
        elif event.name == "poof":
            self.sparks.burst(event.place, (str(body), *DUST), 18, speed=6, rise=4, size=0.2, life=0.45)
        elif event.name == "reused" and isinstance(body, Fitting):
            self.app.notify(f"{MOST_FITTINGS} things can be fixed on, so the oldest was reused")
        elif not isinstance(body, Body):
            return
        elif event.name == "reused":
            count = len(self.rules.group(body.group))
            self.app.notify(f"The arena holds {count} {body.group.lower()}, so the oldest was reused")
        elif event.name == "pop":
            self.sparks.burst(event.place, DUST, 8, speed=5, rise=0, size=0.12, life=0.3)
        elif event.name == body.sound and event.strength > DUSTY:
            count, speed = round(14 * event.strength), 3 + 3 * event.strength
            self.sparks.burst(event.place, DUST, count, speed, rise=1.4, size=0.24, life=0.55, glow=0.25)

    def lit_up(self) -> Actor | None:
        """What is held, or would be by a press."""
        return self.rules.held or self.rules.actor_at(self.player.pointed_at())

    def draw(self, seconds: float) -> None:
        self.shown_orbit.glide_to(self.player.orbit, self.eased(seconds))
        self.view, set_back = self.shown_orbit.framed(self.stage.view_width, self.rules.scene.camera)
        self.player.view = self.view
        self.stage.show_view(self.view, set_back)
        self.arena.follow(self.view.eye, self.eased(seconds))
        lit = Target(actor) if (actor := self.lit_up()) else None
        if self.player.tool == "delete":
            lit = self.player.target()
        self.body_looks.refresh(self.rules, self.shown_time(self.rules.time), lit, self.view.eye)
        self.marker.refresh(self.rules)
        if self.app.paused:  # the tools still work, and their puffs of smoke would hang in the way
            self.sparks.refresh(seconds)
        self.hud.refresh(self.player, self.app.paused, self.controls.pointer, self.app.lab.speed)

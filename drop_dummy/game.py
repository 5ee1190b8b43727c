"""Joins the sandbox to the stage, the HUD and the controls."""

import math
from typing import Any

from common.input.actions import perform
from common.menus.parts import MAKE, Entry
from common.screens.game import Game, Services
from common.simulation import Event
from common.worlds.world import load_world
from drop_dummy import actions
from drop_dummy.body import Body
from drop_dummy.entities import blast
from drop_dummy.fitting import Fitting
from drop_dummy.levels.saving import SceneCopy
from drop_dummy.link import Link
from drop_dummy.rules import Sandbox
from drop_dummy.rules.scene import MOST_FITTINGS, MOST_LINKS
from drop_dummy.rules.tools import Target
from drop_dummy.ui.hud import SandboxHud
from drop_dummy.ui.lab_view import SandboxLabView
from drop_dummy.ui.player import Player
from drop_dummy.view import effects
from drop_dummy.view.body_looks import BodyLooks, Marker
from drop_dummy.view.camera import OrbitCamera
from drop_dummy.view.lab_camera import FLAT_RANGE
from drop_dummy.view.places.backdrop import Backdrop
from drop_dummy.view.places.courts import arena_look
from drop_dummy.view.places.shade import SceneryShade
from drop_dummy.view.places.surroundings import ArenaSurroundings


class SandboxGame(Game[Sandbox, SandboxHud]):
    works_while_paused = True
    bursts = effects.BURSTS

    def __init__(self, services: Services, rules: Sandbox) -> None:
        super().__init__(services, rules, SandboxHud(), load_world("drop_dummy", rules.scene.world))
        self.camera = OrbitCamera(rules, self.stage.view_width, self.calm)
        self.view = self.camera.view
        self.body_looks = BodyLooks()
        self.player = Player(rules, self.controls, self.camera, self.body_looks.link_looks, self.notify)
        self.table = (*actions.TABLE, tuple(self.player.props), (*self.player.fittings, *self.player.links))
        self.handlers = {**self.player.handlers, actions.RESET: self.reset}
        self.hud.add_bar(self.player, self.handlers, self.playback.toggle_pause, self.controls.labels())
        self.handlers = {**self.handlers, actions.DRAWER: self.hud.drawer.toggle}
        arena = rules.arena
        tops = [actor.rig.bounds()[1, 1] for actor in rules.actors if actor.rig.fixed]
        self.top = min(max([arena.WALL_HEIGHT, *tops]), arena.CEILING)  # of what shadows can fall on
        self.arena = arena_look(self.world, arena)
        self.marker = Marker()
        self.surroundings = ArenaSurroundings(self.world, arena.SIZE)
        self.shade = SceneryShade()
        self.backdrop = Backdrop(self.stage, arena, [self.arena, self.surroundings])
        if rules.scene.hint and not rules.steps:
            self.notify(rules.scene.hint)
        self.arena.follow(self.view.eye, math.inf)

    def take_over(self, old: Any) -> None:
        if vars(old.camera.opening) == vars(self.camera.opening):  # or show the new one
            self.camera.take_over(old.camera)
            self.arena.follow(old.view.eye, math.inf)
        self.player.camera_controls.pan_is_on = old.player.camera_controls.pan_is_on
        self.hud.camera_bar.shown = old.hud.camera_bar.shown
        self.player.lifts = old.player.lifts
        names = {kind: name for name, kind in old.rules.kinds.items()}  # a reload makes new classes
        tool = old.player.tool if old.player.tool in self.hud.drawer.choices else ""
        self.player.choose(tool or self.rules.kinds.get(names.get(old.player.kind, ""), ""))
        self.rules.let_go()
        self.rules.hold_key("focus lost")

    def reset(self) -> None:
        self.session.restart()
        if not self.calm:
            self.camera.catch_up()

    def menu_entries(self) -> dict[str, Entry]:
        save = self.menu.closing(self.save)
        return {"Save scene": Entry(MAKE, "save", save, "Keep the arena just as it is now")}

    def save(self) -> None:
        copy = SceneCopy(self.rules, self.camera.saved(), self.playback.paused)
        folder, after = self.session.info.users_folder, self.session.level.stem

        def write() -> str:
            try:
                return f"Saved as {copy.save(folder, after)}. It is under Play in the menu."
            except OSError as error:
                return f"Cannot save the scene in {folder}: {error.strerror}"

        self.saver.start(write)

    def lab_view(self) -> SandboxLabView:
        return SandboxLabView(self.player, self.hud)

    def on_key(self, key: str) -> bool:
        if self.by_hand and self.hud.scene_keys.take(key, self.playback.paused):
            return True
        if key in self.hud.scene_keys.keys:  # it is lent to the game, so the scene must not hear it
            perform(key, {**self.shared_handlers, **self.handlers})
            return True
        if key.removesuffix(" up") in actions.UNDO.keys:  # not for on_key hooks: it would undo what they do
            return perform(key, self.handlers)
        return super().on_key(key)

    def input(self, key: str) -> None:
        if key == "focus lost":  # the menu has opened, or time has jumped, or another window has the keys
            self.hud.scene_keys.let_go()
            self.rules.hold_key(key)
        self.player.input(key)

    def steer(self, seconds: float) -> None:
        self.controls.held_buttons = {action for action, button in self.hud.camera.items() if button.pressed}
        if self.by_hand:
            self.hud.scene_keys.steer()
        self.player.steer(seconds, self.playback.paused, has_arrows=self.hud.open_sheet is None)
        if self.hud.scene_keys.held and not self.calm:
            self.camera.keep_in_view(self.rules.driven())

    def react(self, event: Event) -> None:
        body = event.source
        if isinstance(body, Body) and event.name == body.sound:
            self.body_looks.faces.knock(body, event.strength, self.rules.time)
        if event.name == "blast":
            blast.show(self.sparks, event.place)
        elif event.name == "poof":
            color = body if isinstance(body, str) else effects.DUST[0]
            effects.POOF._replace(colors=(color, *effects.DUST)).show(self.sparks, event)
        elif event.name == "reused" and isinstance(body, Fitting):
            self.notify(f"{MOST_FITTINGS} things can be fixed on, so the oldest was reused")
        elif event.name == "reused" and isinstance(body, Link):
            self.notify(f"The arena holds {MOST_LINKS} links, so the oldest was reused")
        elif not isinstance(body, Body):
            return
        elif event.name == "reused":
            count = len(self.rules.group(body.group))
            self.notify(f"The arena holds {count} {body.group.lower()}, so the oldest was reused")
        elif event.name == "pop":
            effects.POP.show(self.sparks, event)
        elif event.name == body.sound and event.strength > effects.DUSTY:
            effects.LANDING.show(self.sparks, event)

    def lit_link(self) -> Link | None:
        """The link to highlight: the one that is being changed, or that a click would open or cut."""
        player, link = self.player, self.hud.link_sheet.link
        if not (link or self.rules.hand) and (player.tool == "delete" or not player.has_chosen):
            return player.pointed_link()
        return link

    def lit_target(self) -> Target | None:
        """The body or fitting to highlight: the one that is held, or that a press would act on."""
        if self.player.tool in ("delete", "follow") or self.player.listener():
            return self.player.target()
        actor = self.rules.held or self.rules.actor_at(self.player.pointed_at())
        return Target(actor) if actor else None

    def refresh(self, seconds: float) -> None:
        may_follow = not (self.calm or self.playback.paused or self.player.aiming_for > 0)
        self.camera.track(seconds, self.calm)
        self.camera.refresh(self.preferences.eased(seconds), self.stage.view_width, may_follow)
        self.view = self.camera.view
        self.backdrop.show(self.camera.is_flat)
        self.stage.show_view(
            self.view, self.camera.set_back, FLAT_RANGE if self.camera.is_flat else self.camera.stretch
        )
        low, high = self.camera.floor_in_view()
        self.stage.shadows.cover(low.at_height(0), high.at_height(self.top))
        self.arena.follow(self.view.eye, self.preferences.eased(seconds))
        player, link = self.player, self.lit_link()
        target = None if link else self.lit_target()
        player.link_tool.refresh(player.link_kind, self.view, player.cursor.place)
        time = self.playback.shown_time(self.rules.time)
        self.body_looks.refresh(self.rules, time, target, self.view, player.link_tool.preview, link)
        self.marker.refresh(self.rules)
        self.shade.refresh(self.rules)
        if self.playback.paused:  # the tools still work, and their puffs of smoke would hang in the way
            self.sparks.refresh(seconds)
        self.hud.refresh(self.playback.paused, self.playback.speed)

"""Joins a race's rules to a split screen, the HUD and two players' controls."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from common.input.actions import Action
from common.input.pad_controls import PRESSED
from common.kinematics import ZERO, Vec
from common.menus.level_pages import level_opener, title_of
from common.menus.parts import PLAY, Entry
from common.screens.game import Services
from common.simulation import Event
from common.stage.pane import Pane
from common.view import SCREEN_HEIGHT, Pixel, View
from common.window.plain_ursina.lifetimes import made_by
from common.worlds.world import load_world
from ragdoll_maze import actions
from ragdoll_maze.entities.ragdoll import HIPS
from ragdoll_maze.levels import route_file
from ragdoll_maze.maze import USUAL_WORLD
from ragdoll_maze.race.actions import KEYS, PAD_LUNGE, PAD_MOVES, PAD_STEP_BACK, TABLE
from ragdoll_maze.race.hud import RaceHud
from ragdoll_maze.race.looks import RacerLook
from ragdoll_maze.race.rules import Race
from ragdoll_maze.rules import Run
from ragdoll_maze.rules.endless import EndlessRun
from ragdoll_maze.ui.base_game import BaseGame
from ragdoll_maze.ui.lab_view import MazeLabView
from ragdoll_maze.view.camera import Frame
from ragdoll_maze.view.viewpoint import Viewpoint

PLAYERS = (0, 1)
ENDING_SPOT = 0.4  # of a half's height from its top: where a ragdoll shows after the race, above the dialog


class RaceGame(BaseGame[Race, RaceHud]):
    table = TABLE
    endings = ()

    def __init__(self, services: Services, race: Race) -> None:
        name = getattr(race.solo, "title", title_of(services.session.level, services.session.info))
        route_file.recall(race.maze)
        hud = RaceHud(race, name, self.finish_buttons(services, race), self.switch_map)
        super().__init__(services, race, hud, load_world("ragdoll_maze", race.maze.world or USUAL_WORLD))
        self.stage.shadows.switch_off()  # one map of shadows cannot serve two mazes
        self.handlers = {
            action: partial(command, player)
            for player, keys in enumerate(KEYS)
            for action, command in ((keys.lunge, race.lunge), (keys.step_back, race.step_back))
        }
        self.shared_handlers[actions.MAP] = self.switch_map
        self.map_wanted = False
        self.thinker = 0  # the player whose way out the solver looks for in this frame; they take turns
        self.letters = self.controls.labels()
        self.pad_buttons: set[tuple[int, Action]] = set()  # those that were down in the last frame
        self.panes = [Pane(self.stage, player) for player in PLAYERS]
        self.viewpoints = [Viewpoint(race.maze, self.world, False, pane) for pane in self.panes]
        self.looks = [RacerLook(race, player) for player in PLAYERS]
        self.hud.large = self.preferences.settings.large_text
        self.refresh(math.inf)

    def finish_buttons(self, services: Services, race: Race) -> dict[str, Callable[[], object]]:
        buttons: dict[str, Callable[[], object]] = {"Rematch": services.session.restart}
        if isinstance(race.solo, EndlessRun):
            buttons["Next maze"] = partial(self.go_to_maze, race.solo.number + 1)
        elif following := services.session.next_level():
            buttons["Next maze"] = level_opener(services.menu, services.session, following)
        return buttons | {"More levels": services.menu.open_levels}

    def menu_entries(self) -> dict[str, Entry]:
        return super().menu_entries() | {"One player": Entry(PLAY, "person", self.switch_players)}

    def take_over(self, old: Any) -> None:
        self.map_wanted = old.map_wanted and old.rules.maze is self.rules.maze

    @property
    def outdated(self) -> bool:
        return super().outdated or self.rules.maze is not self.viewpoints[0].scenery.maze

    def lab_view(self) -> MazeLabView:
        return RaceLabView(self.rules, self.view)

    def switch_map(self) -> None:
        self.map_wanted = not self.map_wanted

    @property
    def wins(self) -> list[int]:
        """The tally. A race that is rewound and finished again counts once, as it last ended."""
        if self.rules.winners:
            self.session.winners[self.rules.token] = self.rules.winners
        results = list(self.session.winners.values())
        return [results.count([player]) for player in PLAYERS]

    @property
    def pointed_half(self) -> int:
        """The player whose half the pointer is over."""
        x, y = self.panes[1].local(self.controls.pointer)
        return 1 if x >= 0 and y >= 0 else 0

    def pointed_at(self, height: float, player: int | None = None) -> Vec:
        player = self.pointed_half if player is None else player
        return self.views[player].ground_under(self.panes[player].local(self.controls.pointer), height)

    def input(self, key: str) -> None:
        """The pointer can stand in for either player's keys."""
        run = self.rules.runs[self.pointed_half]
        if key in actions.DRAG.keys and self.rules.is_on:
            if not self.click_thing(self.covers, run):
                run.grab(self.pointed_at(HIPS))
        elif key in ("left mouse up", "focus lost"):
            for run in self.rules.runs:
                run.let_go()

    def steer(self, seconds: float) -> None:
        controls, race = self.controls, self.rules
        before = self.pad_buttons
        self.pad_buttons = set()
        for player, (keys, run) in enumerate(zip(KEYS, race.runs, strict=True)):
            up, left, down, right = (
                max(controls.amount(key), controls.on_pad(player, stick))
                for key, stick in zip(keys.moves, PAD_MOVES, strict=True)
            )
            race.tilt(player, Vec(right - left, up - down))
            if run.target is not None:
                run.drag_to(self.pointed_at(HIPS, player))
            for action, command in ((PAD_LUNGE, race.lunge), (PAD_STEP_BACK, race.step_back)):
                if controls.on_pad(player, action) >= PRESSED:
                    self.pad_buttons.add((player, action))
                    if (player, action) not in before:
                        command(player)
        is_steered = race.wanted != [ZERO, ZERO] or any(run.target is not None for run in race.runs)
        if is_steered and self.playback.history.in_past:
            self.playback.history.start_new_future()

    def react(self, event: Event) -> None:
        if isinstance(event.source, tuple):
            player, tile = event.source
            if tile:
                self.viewpoints[player].scenery.flash(tile)
            if event.name == "bump" and (acting := self.looks[player].acting):
                acting.bump(self.rules.runs[player], event.strength)
        self.show_sparks(event, self.rules.maze)

    def refresh(self, seconds: float) -> None:
        race = self.rules
        whole = self.map_wanted and not race.winners
        self.thinker = 1 - self.thinker
        route_file.think_and_keep(race.runs[self.thinker])
        self.hud.stack(self.panes[0].stacked)
        self.views = [self.refresh_half(player, whole, seconds) for player in PLAYERS]
        self.view = self.views[0]
        wins = self.wins
        for player, panel in enumerate(self.hud.panels):
            has_pad = player < len(self.controls.pads)
            panel.refresh(race, self.hud.compass, wins[player], self.letters, has_pad)
        self.hud.refresh(race, wins, whole)

    def refresh_half(self, player: int, whole: bool, seconds: float) -> View:
        race, pane = self.rules, self.panes[player]
        viewpoint, look = self.viewpoints[player], self.looks[player]
        run, scenery = race.runs[player], viewpoint.scenery
        played = min(seconds, 1) * self.playback.rate  # the first frame's seconds are infinite
        time = self.playback.shown_time(race.time)
        elapsed = self.playback.shown_time(run.elapsed) if race.is_on and not run.is_over else run.elapsed
        look.refresh(self.playback.clock.blend, time, played, self.calm)
        look.doll.visible = viewpoint.camera.fits or not whole
        frame = Frame(pane.view_width, *self.hud.free(player))
        if race.winners and not self.calm:
            frame = frame._replace(spot=Pixel(pane.view_width / 2, SCREEN_HEIGHT * ENDING_SPOT))
        doll = Vec(look.doll.x, look.doll.z)
        view = viewpoint.aim(run, doll, frame, whole, False, self.calm, self.preferences.eased(seconds))
        scenery.refresh(run, time, elapsed, min(seconds, 1), self.calm)
        scenery.surroundings.refresh(view, played, self.calm)
        scenery.setShaderInput("focus", scenery.surroundings.focus)  # or both halves would have the second's
        for own in filter(None, (scenery, look.ring, viewpoint.flat_map, *made_by(run))):
            pane.keep(own)
        return view


class RaceLabView(MazeLabView):
    """The lab draws on the first player's half."""

    def __init__(self, race: Race, view: View) -> None:
        self.race, self.view = race, view

    @property
    def rules(self) -> Run:  # type: ignore[override]
        return self.race.runs[0]

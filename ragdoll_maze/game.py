"""Joins the maze's rules to the stage, the HUD and the controls."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from common.folders import PACK, layer_of
from common.kinematics import ZERO, Vec
from common.menus.level_pages import level_opener, title_of
from common.menus.parts import LEARN, PLAY, Entry
from common.screens.game import Services
from common.simulation import STEP, Event
from common.worlds.world import load_world
from ragdoll_maze import actions
from ragdoll_maze.entities.ragdoll import HIPS, RagdollLook
from ragdoll_maze.levels import ghost_file, route_file
from ragdoll_maze.levels.checking import changed_by_mods
from ragdoll_maze.levels.drawing import mistaken_world, mod_file_of
from ragdoll_maze.maze import USUAL_WORLD
from ragdoll_maze.rules import Run
from ragdoll_maze.rules.endless import DailyRun, EndlessRun
from ragdoll_maze.rules.search_demo import SearchDemo
from ragdoll_maze.searches import SEARCHES
from ragdoll_maze.ui import pages
from ragdoll_maze.ui.base_game import BaseGame
from ragdoll_maze.ui.ghost import Ghost
from ragdoll_maze.ui.hud import MazeHud
from ragdoll_maze.ui.lab_view import MazeLabView
from ragdoll_maze.ui.search_screen import SearchScreen
from ragdoll_maze.view.acting import Acting
from ragdoll_maze.view.camera import NEAR_WALL, TALLEST, Frame
from ragdoll_maze.view.viewpoint import Viewpoint

GHOST_SETTING = "maze_ghost"
HOVER_FLASH = 0.12  # how much whiter the ragdoll is under the pointer


class MazeGame(BaseGame[Run, MazeHud]):
    table = actions.TABLE
    endings = ("lost",)

    def __init__(self, services: Services, rules: Run) -> None:
        maze, session = rules.maze, services.session
        route_file.recall(maze)
        self.is_classic = session.level == session.info.find_level(None)  # it has a simpler HUD
        if isinstance(rules, EndlessRun | DailyRun):
            name = rules.title
        else:
            name = "" if self.is_classic else title_of(session.level, session.info)
        hud = MazeHud(rules, name, self.finish_buttons(services, rules), self.switch_map, self.step_back)
        super().__init__(services, rules, hud, load_world("ragdoll_maze", maze.world or USUAL_WORLD))
        self.handlers = {actions.RESTART: self.start_again, actions.UNDO: self.step_back}
        self.shared_handlers[actions.MAP] = self.switch_map  # so that it works in a pause too
        self.map_wanted = False
        has_mods_tiles = any(map(mod_file_of, maze.kinds))
        if self.stage.quality.name == "low" and not (self.is_classic or has_mods_tiles):
            self.stage.shadows.switch_off()  # the built-in tiles have their shade painted on
        self.viewpoint = Viewpoint(maze, self.world, self.is_classic, self.stage)
        self.scenery, self.camera = self.viewpoint.scenery, self.viewpoint.camera
        self.doll = RagdollLook()
        self.acting = Acting(self.doll) if hasattr(self.doll, "face") else None  # a mod's may have its own
        self.ghost = Ghost(session, maze)
        self.search = SearchScreen(rules, self.playback, self.hud, self.clear_map)
        self.hud.large = self.preferences.settings.large_text
        self.hud.has_compass = not self.camera.backs_off
        self.hud.refresh(rules, self.is_classic)
        self.hud.lay_out(self.controls.pointer, 0)  # the camera makes room for it, from the first frame
        self.aim_camera(rules.doll.position, math.inf)
        if mistake := mistaken_world(maze.tip):
            self.notify(mistake.capitalize())
        if layer_of(session.level) == PACK and (changes := changed_by_mods(maze)):
            self.notify(changes)

    def finish_buttons(self, services: Services, rules: Run) -> dict[str, Callable[[], object]]:
        """The buttons for a maze that has been cleared. Enter presses the first."""
        again: dict[str, Callable[[], object]] = {"Play again": rules.restart}
        onward: dict[str, Callable[[], object]] = {}
        if isinstance(rules, EndlessRun):
            onward["Next maze"] = rules.next_maze
        elif following := services.session.next_level():
            onward["Next maze"] = level_opener(services.menu, services.session, following)
        buttons = again | onward if self.is_classic else onward | again
        return buttons | {"More levels": services.menu.open_levels}

    @property
    def best(self) -> float | None:
        return self.ghost.best

    @property
    def ghost_wanted(self) -> bool:
        return bool(getattr(self.preferences.settings, GHOST_SETTING, not self.is_classic))

    def take_over(self, old: Any) -> None:
        self.hud.dialog.set_note(old.hud.dialog.note.text)
        self.rules.let_go()
        self.map_wanted = old.map_wanted and self.camera.fits == old.camera.fits
        self.aim_camera(self.rules.doll.position, math.inf)
        if (demo := old.search.demo) and demo.name in SEARCHES:
            self.screens.open(self.search)
            same_maze = demo.maze is self.rules.maze  # only the quality has changed
            self.search.show(demo if same_maze else SearchDemo(self.rules, demo.name))

    def menu_entries(self) -> dict[str, Entry]:
        searches = partial(pages.show_searches, self.menu, self.search)
        return super().menu_entries() | {
            "Two players": Entry(PLAY, "flag", self.switch_players),
            "Medals": Entry(PLAY, "clock", self.show_medals),
            "Algorithms": Entry(LEARN, "route", searches, "Watch a search find the way"),
        }

    def show_medals(self) -> None:
        best = "None yet" if self.best is None else self.result_text(self.best)
        switch = partial(self.preferences.set, GHOST_SETTING)
        pages.show_medals(self.menu, self.hud.targets, best, self.ghost_wanted, switch)

    def lab_view(self) -> MazeLabView:
        return MazeLabView(self.rules, self.view)

    def switch_map(self) -> None:
        if self.search.demo:
            self.search.hud.switch_map()
        else:
            self.map_wanted = not self.map_wanted

    def clear_map(self) -> None:
        """A search has begun or ended, so the last one's marks must go."""
        if (flat_map := self.viewpoint.flat_map) is not None:
            flat_map.paint(flat_map.blank)

    @property
    def shows_whole(self) -> bool:
        """Whether all of the maze is on show: from above if it is small, and as a flat map if not."""
        if self.search.demo:
            return self.camera.fits or self.search.hud.map_shown
        if self.map_wanted and not self.rules.state.won:
            return True
        is_in_lab = self.room is not None  # where the ragdoll should be large
        return self.is_classic and self.camera.fits and not is_in_lab

    @property
    def outdated(self) -> bool:
        return super().outdated or self.rules.maze is not self.scenery.maze  # Endless has gone on to another

    def start_again(self) -> None:
        self.rules.restart()
        self.playback.history.start_new_future()

    def step_back(self) -> None:
        if self.by_hand and self.rules.can_step_back:
            self.rules.step_back()
            self.playback.history.start_new_future()

    def input(self, key: str) -> None:
        if key in actions.DRAG.keys and self.by_hand:
            if not self.click_thing(self.covers):
                self.rules.grab(self.pointed_at(HIPS))
        elif key in ("left mouse up", "focus lost"):
            self.rules.let_go()

    def steer(self, seconds: float) -> None:
        controls, buttons = self.controls, self.hud.arrows
        controls.held_buttons = {move for move, button in buttons.items() if button.pressed}
        for move, button in buttons.items():
            button.lit = controls.holds(move)
        way = Vec(controls.axis(actions.LEFT, actions.RIGHT), controls.axis(actions.DOWN, actions.UP))
        self.rules.tilt(way if self.by_hand else ZERO)
        self.rules.drag_to(self.pointed_at(HIPS))
        if (self.rules.push != ZERO or self.rules.target is not None) and self.playback.history.in_past:
            self.playback.history.start_new_future()

    def react(self, event: Event) -> None:
        if event.source:
            self.scenery.flash(event.source)
        if event.name == "bump" and self.acting:
            self.acting.bump(self.rules, event.strength)
        if event.name == "fanfare" and self.rules.state.won:  # it may have been restarted since
            self.keep_result(round(self.rules.state.elapsed, 3))
        self.show_sparks(event, self.rules.maze)

    def keep_result(self, seconds: float) -> None:
        trail = self.rules.trail.copy()
        replay = ghost_file.as_replay(self.session.record_name, self.rules.maze, seconds, trail)
        self.hud.dialog.set_note(self.session.record(seconds, self.result_text, replay))
        if not self.rules.assisted:
            self.ghost.note_finish(seconds, trail)

    def refresh(self, seconds: float) -> None:
        route_file.think_and_keep(self.rules)
        state = self.rules.state
        time = self.playback.shown_time(state.time)
        running = state.elapsed >= STEP and not self.rules.is_over
        elapsed = self.playback.shown_time(state.elapsed) if running else state.elapsed
        self.doll.follow(self.rules.doll, self.playback.clock.blend, time, self.rules.size)
        if self.acting:
            self.acting.wear(self.reward)
            self.acting.refresh(self.rules, time, seconds * self.playback.rate, self.calm)
        self.ghost.refresh(elapsed, racing=running and self.ghost_wanted and not self.search.demo)
        self.doll.flash(HOVER_FLASH if self.by_hand and self.rules.can_grab(self.pointed_at(HIPS)) else 0)
        self.search.hud.refresh(self.search.demo, self.camera.fits)
        self.aim_camera(Vec(self.doll.x, self.doll.z), self.preferences.eased(seconds))
        self.scenery.refresh(self.rules, time, elapsed, seconds, self.calm)
        self.scenery.surroundings.refresh(self.view, seconds * self.playback.rate, self.calm)
        self.hud.refresh(self.rules, self.shows_whole, watching=bool(self.search.demo))

    def aim_camera(self, doll: Vec, seconds: float) -> None:
        rules, look = self.rules, self.search.look
        top, bottom = self.hud.free if look is None else self.search.hud.free
        flat = self.shows_whole and not self.camera.fits
        if look is not None and not flat:  # a search's marks go right up to the near wall, so show all of it
            bottom -= NEAR_WALL
        frame = Frame(self.stage.view_width, top, bottom, None if self.calm else self.hud.beside_dialog)
        low = self.is_classic and look is None  # from there, the walls would hide a search's marks
        self.view = self.viewpoint.aim(rules, doll, frame, self.shows_whole, low, self.calm, seconds)
        self.doll.visible = not flat
        if flat:
            if look is not None and self.viewpoint.flat_map is not None:
                look.show_on(self.viewpoint.flat_map)
            return
        if look is not None:
            look.show_marks(self.viewpoint.ground)
        high, _, low_corner, _ = self.viewpoint.ground.corners()
        self.stage.shadows.cover(low_corner.at_height(0), high.at_height(TALLEST))

"""Joins the maze's rules to the stage, the HUD and the controls."""

import contextlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from common import theme
from common.app.app import App
from common.input.controls import ARROWS, WASD
from common.kinematics import ZERO, Vec
from common.levels.errors import LevelError
from common.menus.bot_pages import BotPanel, show_bots
from common.menus.level_pages import title_of
from common.screens.game import Game
from common.simulation import STEP, Event
from common.stage import Lights
from ragdoll_maze.entities.ghost import GhostLook
from ragdoll_maze.entities.ragdoll import HIPS, RagdollLook
from ragdoll_maze.levels import ghost_file
from ragdoll_maze.rules import Run, medals
from ragdoll_maze.rules.endless import EndlessRun
from ragdoll_maze.rules.search_demo import SearchDemo
from ragdoll_maze.searches import SEARCHES
from ragdoll_maze.ui import pages
from ragdoll_maze.ui.hud import MazeHud
from ragdoll_maze.ui.search_hud import SearchHud
from ragdoll_maze.view.camera import NEAR_WALL, TALLEST, Camera
from ragdoll_maze.view.scenery import Scenery
from ragdoll_maze.view.search_look import SearchLook, map_view

LAMP_HEIGHT, LAMP_AHEAD = 2.1, -0.9  # units from the ragdoll's feet
STARS = (theme.GOLD, theme.WHITE)
DUST = "#8f8ca8"
HOVER_FLASH = 0.12
LIGHTS = Lights(
    background="#080d1f",
    sky=("#7f9dff", 0.36),
    ground=("#1a2240", 0.5),
    sun=("#ffe0b5", 0.95),
    sun_from=(-9, 10, -4),
    lamp=("#ff9a48", 15),
    fog_range=(17, 38),
)


class MazeGame(Game[Run, MazeHud]):
    keys = (
        ("{w} {a} {s} {d}, arrows", "Move"),
        ("Drag", "Pull the ragdoll along"),
        ("▲ ◀ ▼ ▶", "Hold a button to move"),
        ("R", "Start again"),
    )
    lab_view = "ragdoll_maze.view.lab_view:MazeLabView"

    def __init__(self, app: App, rules: Run) -> None:
        maze, level = rules.maze, app.session.level
        self.is_classic = level == app.info.find_level(None)  # then the screen has nothing added
        name = rules.title if isinstance(rules, EndlessRun) else "" if self.is_classic else title_of(level)
        super().__init__(app, rules, MazeHud(rules, name, self.ways_on(app, rules)), LIGHTS)
        self.camera = Camera(maze, rules.doll.position, self.is_classic)
        self.scenery = Scenery(maze, self.camera.whole, self.is_classic)
        self.doll = RagdollLook()
        self.ghost: GhostLook | None = None  # made when it is first wanted
        self.demo: SearchDemo | None = None  # the search that is on show
        self.search_look: SearchLook | None = None
        self.search_hud = SearchHud(self.hud, self.watch_search, self.stop_watching)
        self.bot_panel = self.hud.pin(BotPanel(app), "top left")
        self.hud.large = app.settings.large_text
        self.hud.refresh(rules, self.camera.whole)
        self.hud.lay_out(self.controls.pointer, 0)  # the camera makes room for it, from the first frame
        self.aim_camera(0)

    def ways_on(self, app: App, rules: Run) -> dict[str, Callable[[], object]]:
        """The buttons for a maze that has been cleared. Enter presses the first."""
        again: dict[str, Callable[[], object]] = {"Play again": rules.restart}
        onward: dict[str, Callable[[], object]] = {}
        if isinstance(rules, EndlessRun):
            onward["Next maze"] = rules.next_maze
        elif following := app.session.next_level():
            onward["Next maze"] = partial(app.session.open, following)
        buttons = again | onward if self.is_classic else onward | again
        return buttons | {"More levels": lambda: app.menu.open("levels")}

    @property
    def best(self) -> float | None:
        return self.app.saved.best(self.app.info.command, self.app.record_name)

    @property
    def ghost_wanted(self) -> bool:
        return bool(getattr(self.app.settings, pages.GHOST_SETTING, not self.is_classic))

    def take_over(self, old: Any) -> None:
        self.hud.dialog.set_note(old.hud.dialog.note.text)
        self.rules.let_go()
        if old.demo and old.demo.maze is self.rules.maze:  # only the quality has changed
            self.show_watch(old.demo)
        elif old.demo and old.demo.name in SEARCHES:
            self.show_watch(SearchDemo(self.rules, old.demo.name))

    def result_text(self, result: float) -> str:
        return f"{result:.1f}s"

    def level_note(self, level: Path, best: float) -> str:
        with contextlib.suppress(LevelError, OSError):  # opening the level will say what is wrong with it
            targets = medals.targets_of(self.app.info, level, level.read_bytes())
            return f"{medals.stars(best, targets)} {self.result_text(best)}"
        return super().level_note(level, best)

    def menu_entries(self) -> dict[str, Callable[[], object]]:
        return {
            "Endless": lambda: pages.EndlessPage(self.app),
            "Medals and ghost": partial(pages.show_medals, self),
            "Algorithms": partial(pages.show_searches, self),
            "Bots": partial(show_bots, self.app),
        }

    def begin_lesson(self) -> None:
        """The maze's lessons need the whole window, and no measurements."""
        self.app.lab.open = False
        self.app.bots.stop()

    def watch_search(self, name: str) -> None:
        self.app.bots.stop()
        self.app.resume()
        self.show_watch(SearchDemo(self.rules, name))
        self.app.lab.start_new_future()

    def stop_watching(self) -> None:
        self.show_watch(None)
        self.rules.restart()
        self.app.lab.start_new_future()

    def show_watch(self, demo: SearchDemo | None) -> None:
        if self.search_look is not None:
            self.search_look.remove()
        self.demo, self.search_look = demo, SearchLook(demo) if demo else None
        # The classic camera is so low that the walls would hide the marks.
        self.camera = Camera(self.rules.maze, self.rules.doll.position, self.is_classic and not demo)

    @property
    def by_hand(self) -> bool:
        """Whether the controls are the player's."""
        return not (self.demo or self.app.bots.bot_run)

    def step(self) -> None:
        if self.demo:
            self.demo.before_step()
        super().step()
        if self.demo:
            self.demo.catch_up()

    def frame(self, seconds: float, paused: bool = False, in_menu: bool = False) -> None:
        if self.demo and self.app.bots.bot_run:  # a bot has been chosen since
            self.show_watch(None)
        if self.rules.maze is self.scenery.maze:
            super().frame(seconds, paused, in_menu)
        else:  # Endless has gone on to another maze
            self.app.session.show(self.rules)
            self.app.game.frame(0, paused, in_menu)

    def pointed_at(self) -> Vec:
        return self.view.ground_under(self.controls.pointer, HIPS)

    def input(self, key: str) -> None:
        if key == "left mouse down" and self.by_hand:
            self.rules.grab(self.pointed_at())
        elif key in ("left mouse up", "focus lost"):
            self.rules.let_go()
        elif key == "r":
            self.rules.restart()
            self.app.lab.start_new_future()

    def steer(self, seconds: float) -> None:
        ways = {way for key, way in (ARROWS | WASD).items() if key in self.controls.held}
        for key, button in self.hud.arrows.items():
            button.lit = ARROWS[key] in ways
            if button.pressed:
                ways.add(ARROWS[key])
        self.rules.tilt(sum(ways, ZERO) if self.by_hand else ZERO)
        self.rules.drag_to(self.pointed_at())
        if (self.rules.push != ZERO or self.rules.target is not None) and self.app.lab.in_past:
            self.app.lab.start_new_future()

    def react(self, event: Event) -> None:
        x, _, z = event.place
        if event.name == "bump":
            self.sparks.burst((x, 1.4, z), STARS, round(9 * event.strength), 3.5, 3, 0.07, gravity=5, glow=1)
        elif event.name == "shuffle":
            self.sparks.burst((x, 0.08, z), [DUST], 2, speed=0.7, rise=0.6, size=0.1, glow=0)
        elif event.name == "fanfare" and self.rules.state.won:  # it may have been restarted since
            self.sparks.confetti((x, 1.2, z), 0.6)
            self.keep_result(round(self.rules.state.elapsed, 3))
        elif event.name in (tile.sound for tile in self.rules.maze.kinds):
            self.sparks.burst((x, 0.6, z), STARS, 8, speed=3, rise=3, size=0.07, glow=1)

    def was_set_on(self, rules: Run, record_name: str, result: float) -> bool:
        """A record's ghost says which map it ran through."""
        return bool(ghost_file.load(record_name, rules.maze, result))

    def best_trail(self) -> list[Vec]:
        """A record that came from another name, such as one of release 0.2.0, has its ghost under that."""
        best, results = self.best, self.app.session.records.results
        names = [self.app.record_name, *(name for name in results if results[name] == best)]
        return next(filter(None, (ghost_file.load(name, self.rules.maze, best) for name in names)), [])

    def find_ghost(self) -> GhostLook:
        if self.ghost is None:
            self.ghost = GhostLook(self.best_trail())
        return self.ghost

    def keep_result(self, seconds: float) -> None:
        app, trail = self.app, self.rules.trail.copy()
        ghost = ghost_file.as_replay(app.record_name, self.rules.maze, seconds, trail)
        self.hud.dialog.set_note(app.bots.note or app.record(seconds, ghost))
        if not self.rules.assisted:  # if it is not the best, another open game may have a new ghost
            look = self.find_ghost()
            look.trail = trail if seconds == self.best else self.best_trail() or look.trail

    def draw(self, seconds: float) -> None:
        state = self.rules.state
        time = self.shown_time(state.time)
        running = state.elapsed >= STEP and not state.won
        elapsed = self.shown_time(state.elapsed) if running else state.elapsed
        self.doll.follow(self.rules.doll, self.clock.blend, time, self.rules.size)
        if (racing := running and self.ghost_wanted and not self.demo) or self.ghost is not None:
            self.find_ghost().follow(elapsed, racing)
        self.doll.flash(HOVER_FLASH if self.by_hand and self.rules.can_grab(self.pointed_at()) else 0)
        self.stage.move_lamp(Vec(self.doll.x, self.doll.z + LAMP_AHEAD).at_height(LAMP_HEIGHT))
        self.search_hud.refresh(self.demo, self.camera.whole)
        self.aim_camera(self.eased(seconds))
        self.scenery.refresh(self.rules, time, elapsed)
        self.hud.refresh(self.rules, self.camera.whole, watching=bool(self.demo))
        self.bot_panel.refresh()

    def aim_camera(self, seconds: float) -> None:
        free = self.search_hud.free if self.demo else self.hud.free
        self.scenery.visible = self.doll.visible = not self.search_hud.map_shown
        if self.search_look is not None and self.search_hud.map_shown:
            self.view, scale = map_view(self.rules.maze, self.stage.view_width, *free)
            self.stage.show_view(self.view, self.view.eye[1])
            self.search_look.show_map(scale)
            return
        if self.demo:  # the marks go right up to the near wall, so the HUD may hide none of it
            free = (free[0], free[1] - NEAR_WALL)
        self.view, set_back = self.camera.follow(
            Vec(self.doll.x, self.doll.z), self.stage.view_width, free, seconds, self.calm
        )
        self.stage.show_view(self.view, set_back)
        ground = self.camera.ground_in(self.view)
        self.scenery.cover(ground)
        if self.search_look is not None:
            self.search_look.show_marks(ground)
        high, _, low, _ = ground.corners()
        self.stage.shadows.cover(low.at_height(0), high.at_height(TALLEST))

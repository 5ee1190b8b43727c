"""The screen that is open while a search explores the maze and then walks the ragdoll out."""

from collections.abc import Callable

from common.app.playback import Playback
from common.app.screens import Layer, Screen
from common.hud import Hud
from ragdoll_maze.rules import Run
from ragdoll_maze.rules.search_demo import SearchDemo
from ragdoll_maze.ui.search_hud import SearchHud
from ragdoll_maze.view.search_look import SearchLook


class SearchScreen(Screen):
    layer = Layer.AUTOPILOT

    def __init__(self, run: Run, playback: Playback, hud: Hud, on_change: Callable[[], None]) -> None:
        """`on_change` is called when a search has begun or ended."""
        self.run = run
        self.playback = playback
        self.on_change = on_change
        self.demo: SearchDemo | None = None
        self.look: SearchLook | None = None
        self.hud = SearchHud(hud, self.start, self.stop)

    def start(self, name: str) -> None:
        self.playback.screens.open(self)  # first, because a bot must stop before the run is restarted
        self.show(SearchDemo(self.run, name))
        self.playback.resume()
        self.playback.history.start_new_future()

    def stop(self) -> None:
        self.playback.screens.close(self.layer)
        self.run.restart()
        self.playback.history.start_new_future()

    def show(self, demo: SearchDemo | None) -> None:
        if self.look is not None:
            self.look.remove()
        self.demo = demo
        self.look = SearchLook(demo) if demo else None
        self.on_change()

    def on_close(self) -> None:
        self.show(None)

    def before_step(self) -> bool:
        if self.demo:
            self.demo.before_step()
        return True

    def after_step(self) -> None:
        if self.demo:
            self.demo.catch_up()

"""The count of a search's visits, large enough for a projector, and a card for each search to compare."""

from collections.abc import Callable
from functools import partial

from common import theme
from common.hud import Button, Column, Hud, Label, Panel, Row
from common.view import SCREEN_HEIGHT
from common.words import counted
from ragdoll_maze.rules.search_demo import SearchDemo
from ragdoll_maze.searches import SEARCHES

COUNT_SIZE = 28  # pixels


class SearchHud:
    def __init__(self, hud: Hud, start: Callable[[str], object], stop: Callable[[], object]) -> None:
        self.hud = hud
        self.name = Label(size=theme.TITLE, color=theme.GOLD, bold=True)
        self.count = Label(size=COUNT_SIZE, bold=True)
        self.note = Label(size=18, color=theme.ICE)
        self.panel = Panel(self.name, self.count, self.note, gap=0, padding=(18, 8), size=(330, 0))

        self.results = {name: Label("No result yet\n ", color=theme.ICE, centred=True) for name in SEARCHES}
        cards = [
            Button(
                Column(Label(name, bold=True), result, gap=0, align=0.5),
                partial(start, name),
                size=(136, 0),
                padding=(8, 8),
            )
            for name, result in self.results.items()
        ]
        self.map_wanted: bool | None = None  # until the player chooses, the map is for the search alone
        self.map_shown = False
        self.switch = Button("Close up", self.switch_map, text_size=14, size=(84, 38), padding=(6, 0))
        tools = Column(Button("Stop", stop, text_size=14, size=(84, 38), padding=(6, 0)), self.switch)
        # First, so that a notice makes way for them, and the camera has no need to move.
        self.cards = hud.pin(Row(*cards, tools), "top right", first=True)
        hud.pin(self.panel, "top left", first=True)
        self.refresh(None, seen_whole=True)

    def switch_map(self) -> None:
        self.map_wanted = not self.map_shown

    @property
    def free(self) -> tuple[float, float]:
        """The top and the bottom of the space beneath the panels, in pixels."""
        top = max(part.pixel_y + part.height for part in (self.panel, self.cards))
        scale = SCREEN_HEIGHT / self.hud.window_size[1]
        return top * scale, self.hud.room[1] * scale

    def refresh(self, demo: SearchDemo | None, seen_whole: bool) -> None:
        self.panel.shown = self.cards.shown = demo is not None
        self.map_shown = False
        if demo is None:
            return
        if not seen_whole:
            self.map_shown = not demo.walking if self.map_wanted is None else self.map_wanted
        self.switch.shown = not seen_whole
        self.switch.caption.text = "Close up" if self.map_shown else "Map"
        self.name.text = demo.name
        self.count.text = f"Cells visited: {demo.cells_visited:,}"
        again = demo.shown - demo.cells_visited
        self.note.text = f"Searching… {again:,} repeat visits" if again > 1 else "Searching…"
        if demo.since_end >= 0:
            if demo.route:
                route = counted(len(demo.route) - 1, "step")
            else:
                route = "it gave up" if len(demo.visits) >= demo.most else "none found"
            remark = " · spooks let it pass" if demo.maze.roamers else ""
            self.note.text = f"Route: {route}{remark}"
            self.results[demo.name].text = f"{counted(demo.cells_visited, 'cell')}\n{route}"

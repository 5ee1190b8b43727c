"""The sidebar's page that chooses what is drawn on the stage: arrows, instruments and the view."""

from collections.abc import Callable
from functools import partial
from typing import Any

from common.hud import Button, Column
from common.lab.lab import Lab
from common.lab.setup import MOST_GATES
from common.screens.lab.lab_view import LabView
from common.screens.lab.marks.instruments import Instruments
from common.screens.lab.style import DIMMED, button, caption, in_rows

ARROWS = ("velocity", "components", "acceleration", "momentum", "forces", "net force")
VIEWS = ("side_view", "grid", "trail", "last_run", "colliders", "axes", "game_buttons")
ZOOM_STEP = 1.4


class ShowPage(Column):
    def __init__(self, lab: Lab, lab_view: LabView[Any], instruments: Instruments) -> None:
        self.lab = lab
        self.switches: list[tuple[Button, Callable[[], object]]] = []  # each with what tells if it is on
        arrows = [
            self.switch(name, partial(self.toggle_arrow, name), partial(self.has_arrow, name))
            for name in ARROWS
        ]
        tools = [
            self.switch("ruler", instruments.toggle_ruler, lambda: lab.setup.ruler),
            self.switch("protractor", instruments.toggle_protractor, lambda: lab.setup.protractor),
        ]
        self.add_gate = button("Add a light gate", instruments.add_gate)
        self.remove_gate = button("Remove a gate", lambda: lab.show(gates=lab.setup.gates[:-1]))
        views = [
            self.switch(key, partial(self.toggle, key), partial(self.is_on, key))
            for key in VIEWS
            if key != "side_view" or lab_view.is_upright
        ]
        zooms = [
            button("Zoom out", partial(lab_view.zoom, 1 / ZOOM_STEP)),
            button("Zoom in", partial(lab_view.zoom, ZOOM_STEP)),
            button("Fit", lab_view.fit),
        ]
        parts = [caption("Arrows"), in_rows(arrows, 3)]
        parts += [caption("Instruments"), in_rows([*tools, self.add_gate, self.remove_gate], 2)]
        parts += [caption("View"), in_rows(views, 2)]
        if lab_view.has_camera:
            parts.append(in_rows(zooms, 3))
        super().__init__(*parts, gap=4)

    def switch(self, name: str, toggle: Callable[[], None], is_on: Callable[[], object]) -> Button:
        made = button(name.replace("_", " ").capitalize(), toggle)
        self.switches.append((made, is_on))
        return made

    def is_on(self, key: str) -> bool:
        return self.lab.setup.has_grid if key == "grid" else bool(getattr(self.lab.setup, key))

    def toggle(self, key: str) -> None:
        self.lab.show(**{key: not self.is_on(key)})

    def has_arrow(self, name: str) -> bool:
        return name in self.lab.setup.arrows

    def toggle_arrow(self, name: str) -> None:
        wanted = set(self.lab.setup.arrows) ^ {name}  # ^ adds it, or takes it out
        self.lab.show(arrows=tuple(arrow for arrow in ARROWS if arrow in wanted))

    def refresh(self) -> None:
        for switch, is_on in self.switches:
            switch.lit = bool(is_on())
        self.add_gate.opacity = 1 if len(self.lab.setup.gates) < MOST_GATES else DIMMED
        self.remove_gate.opacity = 1 if self.lab.setup.gates else DIMMED

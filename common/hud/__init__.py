"""Panels, text, buttons and dialogs, drawn over the stage."""

from common.hud.button import Button
from common.hud.choice import Choice
from common.hud.dialog import Dialog, Sheet
from common.hud.hud import Hud, Notice
from common.hud.label import Label, Readout
from common.hud.meter import Meter
from common.hud.panel import Panel, Plate
from common.hud.sketch import Sketch
from common.hud.slider import Slider
from common.hud.widget import Column, Row, Widget

__all__ = [
    "Button",
    "Choice",
    "Column",
    "Dialog",
    "Hud",
    "Label",
    "Meter",
    "Notice",
    "Panel",
    "Plate",
    "Readout",
    "Row",
    "Sheet",
    "Sketch",
    "Slider",
    "Widget",
]

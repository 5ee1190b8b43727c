"""Panels, text, buttons and dialogs, drawn over the stage."""

from common.hud.button import Button
from common.hud.dialog import Dialog
from common.hud.hud import Hud
from common.hud.label import Label
from common.hud.meter import Meter
from common.hud.panel import Panel, Plate
from common.hud.widget import Column, Row, Widget

__all__ = ["Button", "Column", "Dialog", "Hud", "Label", "Meter", "Panel", "Plate", "Row", "Widget"]

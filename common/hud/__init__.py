"""Panels, text, buttons and dialogs, drawn over the stage."""

from common.hud.button import Button
from common.hud.choice import Choice
from common.hud.dialog import Dialog, Sheet
from common.hud.field import NumberField, TextField
from common.hud.gallery.card import Card, IconButton
from common.hud.gallery.picture import Icon, Picture
from common.hud.gallery.scroll_list import ScrollList
from common.hud.hud import Hud, Notice
from common.hud.label import Label, Readout
from common.hud.meter import Meter
from common.hud.panel import Panel, Plate
from common.hud.sketch import Sketch
from common.hud.slider import Slider
from common.hud.widget import Column, Row, Widget

__all__ = [
    "Button",
    "Card",
    "Choice",
    "Column",
    "Dialog",
    "Hud",
    "Icon",
    "IconButton",
    "Label",
    "Meter",
    "Notice",
    "NumberField",
    "Panel",
    "Picture",
    "Plate",
    "Readout",
    "Row",
    "ScrollList",
    "Sheet",
    "Sketch",
    "Slider",
    "TextField",
    "Widget",
]

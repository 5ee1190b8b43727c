"""The stack of screens, the playback and the tables of actions, without a window."""

import pkgutil

import pytest

from common.app.screens import Layer, Screen, ScreenStack
from common.input import actions
from common.input.actions import Action, bound_keys, describe, perform
from common.simulation import STEP
from tests.common.test_lab import playback_for
from tests.helpers import GAMES


class Noting(Screen):
    def __init__(self, layer, notes, modal=False):
        self.layer, self.notes, self.modal, self.ready = layer, notes, modal, True

    def on_open(self):
        self.notes.append(("open", self))

    def on_close(self):
        self.notes.append(("close", self))

    def steer(self, seconds):
        self.notes.append("steer")

    def before_step(self):
        return self.ready


def test_screens_keep_their_order_and_a_modal_one_hides_input_from_those_beneath():
    notes, stack = [], ScreenStack()
    menu = Noting(Layer.MENU, notes, modal=True)
    play, lab, bot, search = (
        Noting(Layer[name], notes) for name in ("PLAY", "LAB", "AUTOPILOT", "AUTOPILOT")
    )
    for screen in (menu, lab, play, bot, bot):
        stack.open(screen)
    assert list(stack) == [play, bot, lab, menu] and list(stack.listening()) == [menu] and stack.modal
    stack.close(Layer.MENU)
    stack.open(search)
    assert list(stack.listening()) == [lab, search, play] and not stack.modal
    assert notes[3:] == [("open", bot), ("close", menu), ("close", bot), ("open", search)]


@pytest.mark.parametrize("game", GAMES)
def test_time_runs_pauses_steps_and_waits_for_a_screen(game):
    playback, notes = playback_for(game), []
    screen = Noting(Layer.AUTOPILOT, notes)
    playback.screens.open(screen)

    def steps_after(*keys, **how):
        for key in keys:
            assert perform(key, playback.handlers)
        playback.advance(12 * STEP, **how)
        return playback.history.now

    assert steps_after() == steps_after(stopped=True) == 12
    assert steps_after("-") == 18
    assert steps_after(".") == 18 and playback.paused
    assert steps_after(".", "page down", "page up") == 19
    assert notes.count("steer") == 4  # in two frames that ran, and for two single steps
    screen.ready = False
    assert steps_after("p") == 19


@pytest.mark.parametrize("game", GAMES)
def test_every_action_is_on_the_controls_page_and_a_clash_is_refused(game):
    module = pkgutil.resolve_name(f"{game}.actions")
    listed = {action for row in module.TABLE + actions.SHARED for action in row} | {actions.POINT}
    assert {value for m in (module, actions) for value in vars(m).values() if type(value) is Action} == listed
    assert all(all(describe(row, {})) for row in module.TABLE + actions.SHARED)
    assert {"p", "escape"} < bound_keys(module.TABLE)
    with pytest.raises(ValueError, match='two actions have the key "m"'):
        bound_keys((*module.TABLE, (Action("Map", ("m",)),)))


def test_held_keys_are_described_by_their_position_and_others_by_their_label():
    azerty = {"q": "A", "a": "Q"}
    left, right = Action("Turn", ("left arrow", "a"), held=True), Action("", ("right arrow", "d"), held=True)
    assert describe((left, right), azerty) == ("← →  or  Q D", "Turn")
    assert describe((Action("Quit", ("q",)), actions.STEP), azerty) == ("Q, dot", "Quit, one step")

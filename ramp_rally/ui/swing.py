"""The two ways to play a shot: by dragging back from the ball, and by the keyboard."""

from common.input.controls import Controls
from common.view import Pixel, View
from ramp_rally import actions
from ramp_rally.rules.round import Round
from ramp_rally.ui import aim
from ramp_rally.ui.aim import Shot

TURN_SPEED = 75.0  # degrees a second, once an arrow key has been held for a moment
TURN_RUN_UP = 0.45  # seconds that it takes to get to that speed, so that a tap is a small turn
FINE_TURN_SPEED = 5.0  # with Shift, or with the up and down keys
CHARGE_TIME = 1.7  # seconds to full power; held for longer, the power falls and rises again
CHARGE_CURVE = 1.6  # above 1 it starts slowly, which leaves time to pick a short putt


class Swing:
    def __init__(self, round: Round, controls: Controls) -> None:
        self.round, self.controls = round, controls
        self.pressed_at: Pixel | None = None  # where the drag began, while there is one
        self.by_keys = False  # whether the keyboard was used last
        self.turned = 0.0  # degrees from straight at the cup
        self.turning_for = 0.0  # seconds
        self.charged_for: float | None = None  # seconds, while Space is held

    def can_grab(self, view: View) -> bool:
        return self.round.can_shoot and aim.can_grab(
            view, self.round.hole.ball.centre(), self.controls.pointer
        )

    def shot(self, view: View) -> Shot | None:
        """The shot that the player is aiming, if any."""
        hole = self.round.hole
        if self.pressed_at is not None:
            return aim.shot_for(view, hole.ball.centre(), self.pressed_at, self.controls.pointer)
        if not (self.by_keys and self.round.can_shoot):
            return None
        charge = 1 - abs((self.charged_for or 0) / CHARGE_TIME % 2 - 1)
        return Shot((hole.layout.cup - hole.ball.position).heading + self.turned, charge**CHARGE_CURVE)

    def input(self, key: str, view: View) -> None:
        charge_ends = key.endswith(" up") and key.removesuffix(" up") in actions.CHARGE.keys
        if key in actions.DRAG.keys and self.can_grab(view):
            self.pressed_at, self.by_keys, self.charged_for = self.controls.pointer, False, None
        elif key in actions.CHARGE.keys and self.round.can_shoot and self.pressed_at is None:
            self.by_keys, self.charged_for = True, 0.0
        elif (key == "left mouse up" and self.pressed_at) or (charge_ends and self.charged_for):
            if shot := self.shot(view):
                self.round.shoot(*shot)
            self.cancel()
        elif charge_ends or key in (*actions.CANCEL.keys, "focus lost"):
            self.cancel()

    def cancel(self) -> None:
        self.pressed_at = self.charged_for = None

    def steer(self, seconds: float) -> None:
        if not self.round.can_shoot:
            self.cancel()
            self.turned = 0.0
            return
        if self.charged_for is not None:
            self.charged_for += seconds
        coarse = self.controls.axis(actions.TURN_LEFT, actions.TURN_RIGHT)
        fine = self.controls.axis(actions.NUDGE_LEFT, actions.NUDGE_RIGHT)
        if "shift" in self.controls.held:
            coarse, fine = 0, coarse or fine
        self.turning_for = self.turning_for + seconds if coarse else 0.0
        run_up = min(1.0, 0.2 + self.turning_for / TURN_RUN_UP)
        self.turned += (coarse * TURN_SPEED * run_up + fine * FINE_TURN_SPEED) * seconds
        self.by_keys |= bool(coarse or fine)

"""Reads the gamepads. They act as one, so each golfer can hold their own, except in a race."""

import math
from typing import Any

from panda3d.core import GamepadButton, InputDevice

DEAD_ZONE = 0.22  # of a stick's or a trigger's travel; a worn stick does not come back to the very middle
FULL_TILT = 0.92  # and not every stick reaches the very edge
CURVE = 1.6  # above 1, a small tilt is finer

# Our names, as on an Xbox pad, and Panda3D's.
BUTTONS = {
    "A": GamepadButton.face_a(),
    "B": GamepadButton.face_b(),
    "X": GamepadButton.face_x(),
    "Y": GamepadButton.face_y(),
    "LB": GamepadButton.lshoulder(),
    "RB": GamepadButton.rshoulder(),
    "LT": GamepadButton.ltrigger(),  # on some pads the triggers are only buttons
    "RT": GamepadButton.rtrigger(),
    "Back": GamepadButton.back(),
    "Start": GamepadButton.start(),
    "Left stick click": GamepadButton.lstick(),
    "Right stick click": GamepadButton.rstick(),
    "D-pad left": GamepadButton.dpad_left(),
    "D-pad right": GamepadButton.dpad_right(),
    "D-pad up": GamepadButton.dpad_up(),
    "D-pad down": GamepadButton.dpad_down(),
}
TRIGGERS = {"LT": InputDevice.Axis.left_trigger, "RT": InputDevice.Axis.right_trigger}
STICKS = {
    "Left stick": (InputDevice.Axis.left_x, InputDevice.Axis.left_y),
    "Right stick": (InputDevice.Axis.right_x, InputDevice.Axis.right_y),
}


def plugged_in(manager: Any) -> list[Any]:
    manager.update()
    return list(manager.getDevices(InputDevice.DeviceClass.gamepad))


def strength(travel: float) -> float:
    return min(1.0, max(0.0, travel - DEAD_ZONE) / (FULL_TILT - DEAD_ZONE)) ** CURVE


def read(devices: list[Any]) -> dict[str, float]:
    """How far each control that is in use is pressed, up to 1, such as {"A": 1, "Left stick up": 0.4}."""
    found: list[tuple[str, float]] = []
    for device in devices:
        device.poll()
        device.getButtonEvents()  # or they would pile up
        found += [(name, float(device.findButton(button).pressed)) for name, button in BUTTONS.items()]
        found += [(name, strength(device.findAxis(axis).value)) for name, axis in TRIGGERS.items()]
        for stick, axes in STICKS.items():
            x, y = (device.findAxis(axis).value for axis in axes)
            if tilt := math.hypot(x, y):  # the dead zone is round, so that it changes no direction
                ways = {"left": -x, "right": x, "up": y, "down": -y}
                found += [(f"{stick} {way}", part / tilt * strength(tilt)) for way, part in ways.items()]
    return {name: amount for name, amount in sorted(found) if amount > 0}  # sorted, so the largest wins

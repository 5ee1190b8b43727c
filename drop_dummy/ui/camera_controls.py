"""Turns, pans and zooms the camera by the pointer, the keys, the buttons and the gamepad."""

from collections.abc import Callable

from common.input.controls import Controls
from common.kinematics import ZERO, Vec
from drop_dummy import actions
from drop_dummy.view.camera import OrbitCamera

ORBIT_DRAG = 0.35  # degrees for each pixel
ORBIT_KEYS = 90.0  # degrees a second
PAN_KEYS = 620.0  # pixels a second
ZOOM_KEYS = 2.4  # a second


class CameraControls:
    def __init__(self, controls: Controls, camera: OrbitCamera, notify: Callable[[str], None]) -> None:
        self.controls, self.camera, self.notify = controls, camera, notify
        self.pan_is_on = False  # if so, all that would turn the camera pans it
        self.last_pointer = controls.pointer

    def toggle_pan(self) -> None:
        self.pan_is_on = not self.pan_is_on
        self.notify(f"The camera's controls now {'pan' if self.pan_is_on else 'turn'} it")

    def steer(self, seconds: float, zoom: float) -> None:
        """`zoom` is the seconds for which the player has zoomed in, or below 0, out."""
        axis, held, pointer = self.controls.axis, self.controls.held, self.controls.pointer
        moved = Vec(pointer.x - self.last_pointer.x, pointer.y - self.last_pointer.y)  # right and down
        drag = ZERO if held.isdisjoint(("right mouse", "middle mouse")) else moved
        right, up = axis(actions.TURN_LEFT, actions.TURN_RIGHT), axis(actions.TILT_DOWN, actions.TILT_UP)
        if self.pan_is_on or self.camera.is_flat or "shift" in held or "middle mouse" in held:
            self.camera.pan(Vec(-drag.x, drag.z) + Vec(right, up) * (seconds * PAN_KEYS))
        else:
            self.camera.orbit.turn(*drag * ORBIT_DRAG + Vec(-right, up) * (seconds * ORBIT_KEYS))
        self.camera.zoom(ZOOM_KEYS**zoom)

"""A stand-in for Panda3D's device manager and a gamepad, since no real one can be plugged in for a test."""

from types import SimpleNamespace


class Devices:
    """It lives in the game. `state` goes by Panda3D's names, such as {"face_a": 1, "left_x": -0.5}."""

    def __init__(self):
        self.plugged_in, self.state = True, {}

    def getDevices(self, kind):
        return [self] if self.plugged_in and kind.name == "gamepad" else []

    def findAxis(self, axis):
        return SimpleNamespace(value=self.state.get(axis.name, 0.0))

    def findButton(self, button):
        return SimpleNamespace(pressed=bool(self.state.get(button.name)))

    def update(self):
        pass

    poll = getButtonEvents = update


class Pad:
    """The test's hands on it."""

    def __init__(self, window):
        self.window = window
        window.do(lambda p: setattr(p.app.pad, "devices", Devices()))
        window.frames()

    def set(self, frames=2, **state):
        self.window.do(lambda p: p.app.pad.devices.state.update(state))
        self.window.frames(frames)

    def tap(self, *buttons):
        for button in buttons:
            self.set(1, **{button: 1})
            self.set(1, **{button: 0})

    def plug(self, plugged_in):
        self.window.do(lambda p: vars(p.app.pad.devices).update(plugged_in=plugged_in, state={}))
        self.window.frames()

    def point_at(self, x, y):
        """Steer the pointer there with the left stick."""
        for _ in range(200):
            now_x, now_y = self.window.ask(lambda p: p.controls.pointer)
            right, up = x - now_x, now_y - y
            if (far := (right**2 + up**2) ** 0.5) < 3:
                return self.set(left_x=0, left_y=0)
            tilt = min(1, 0.32 + far / 80) / far
            self.set(0, left_x=right * tilt, left_y=up * tilt)
        raise AssertionError(f"the pointer never came to {x}, {y}")

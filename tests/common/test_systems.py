"""What differs on other computers, with stand-ins for their monitors, drivers and trackpads."""

import math
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock, call

import pytest
from panda3d.core import ClockObject, ConfigVariableBool, WindowProperties
from pytest import approx

from common.input.scrolling import ScrollLimiter
from common.window import pacing
from common.window.quality import AutoQuality
from common.window.system import fullscreen
from common.window.system.monitors import Rectangle, opening_place

LAPTOP, PROJECTOR = Rectangle(0, 0, 1920, 1080), Rectangle(-1024, 100, 1024, 768)


class Computer:
    """A clock, a graphics card and a monitor. Its time passes only when something works or waits."""

    def __init__(self, hertz, late_wait):
        self.hertz, self.late_wait = hertz, late_wait
        self.now = self.card_done = self.shown_at = 0.0
        self.has_picture = False

    def perf_counter(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds

    def opengl(self, function, *_):
        self.now = max(self.now, self.card_done if function == "glFinish" else self.shown_at)

    def flip(self):
        if self.has_picture:
            self.has_picture, self.now = False, max(self.now, self.card_done)
            self.shown_at = math.ceil(self.now * self.hertz) / self.hertz if self.hertz else self.now
            self.now = self.now if self.late_wait else self.shown_at

    def draw(self, seconds):
        self.flip()
        self.opengl("glClear")
        self.has_picture, self.card_done = True, self.now + seconds


def run_frames(monkeypatch, hertz, card_seconds, renderer="A card", late_wait=False, stated=None):
    """The quality that is chosen, and the times of the last frames."""
    computer, base, auto = Computer(hertz, late_wait), MagicMock(clock=ClockObject()), AutoQuality(renderer)
    base.win.getGsg().getDriverRenderer.return_value = renderer
    base.graphicsEngine.flipFrame = computer.flip
    monkeypatch.setattr(pacing, "time", computer)
    monkeypatch.setattr(pacing.opengl, "call", computer.opengl)
    monkeypatch.setattr(pacing, "fastest_refresh_rate", lambda: stated)
    pacer, task, times = pacing.Pacer(base, real_time=True), SimpleNamespace(cont=1), []
    begin, before_drawing, end = (added.args[0] for added in base.taskMgr.add.call_args_list)
    for _ in range(300):
        begin(task)
        auto.watch(pacer.work)
        computer.sleep(0.003)  # the game's own work
        before_drawing(task)
        computer.draw(card_seconds[auto.name])
        end(task)
        times.append(pacer.seconds)
    return auto.name, times[-30:]


FAST = {"high": 0.004, "medium": 0.003, "low": 0.002}


@pytest.mark.parametrize("late_wait", [False, True])
@pytest.mark.parametrize("hertz", [30, 50, 60, 75, 144])
def test_a_fast_card_keeps_high_quality_and_the_monitors_pace(hertz, late_wait, monkeypatch):
    for stated in (hertz, None):
        result = run_frames(monkeypatch, hertz, FAST, late_wait=late_wait, stated=stated)
        assert result == ("high", approx([1 / hertz] * 30))


@pytest.mark.parametrize("late_wait", [False, True])
def test_a_slow_card_steps_down_until_it_keeps_up(late_wait, monkeypatch):
    slow = {"high": 0.024, "medium": 0.012, "low": 0.006}
    assert run_frames(monkeypatch, 60, slow, late_wait=late_wait) == ("medium", approx([1 / 60] * 30))


def test_without_vsync_the_frame_rate_is_still_limited(monkeypatch):
    assert run_frames(monkeypatch, None, FAST, "llvmpipe", stated=144)[1] == approx([1 / 60] * 30)
    assert run_frames(monkeypatch, None, FAST, stated=60)[1] == approx([1 / 63] * 30)


@pytest.mark.parametrize(
    ("monitor", "zoom", "place"),
    [
        ((0, 0, 1920, 1080), 1, (320, 180, 1280, 720)),
        ((0, 0, 3840, 2160), 2, (640, 360, 2560, 1440)),
        ((0, 0, 1920, 1080), 1.5, (96, 54, 1728, 972)),
        ((100, 0, 1000, 800), 1, (150, 147, 900, 506)),
    ],
)
def test_the_window_grows_with_the_desktops_scale_and_fits_the_monitor(monitor, zoom, place):
    assert opening_place(Rectangle(*monitor), zoom) == place


@pytest.mark.parametrize(("x", "monitor"), [(-900, PROJECTOR), (-500, PROJECTOR), (-100, LAPTOP)])
def test_full_screen_on_windows_covers_the_monitor_that_holds_most_of_the_window(x, monitor, monkeypatch):
    monkeypatch.setattr(fullscreen, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(fullscreen, "monitor_areas", lambda: [LAPTOP, PROJECTOR])
    window, before = MagicMock(), WindowProperties(origin=(x, 200), size=(800, 450), undecorated=False)
    window.getProperties.return_value, window.getRequestedProperties.return_value = before, WindowProperties()
    fullscreen.fill_screen(window)()
    full = WindowProperties(origin=monitor[:2], size=monitor[2:], undecorated=True)
    assert window.requestProperties.call_args_list == [call(full), call(before)]


def test_full_screen_on_a_mac_covers_the_windows_own_screen(monkeypatch):
    appkit, native = MagicMock(), MagicMock(className=lambda: "CocoaPandaWindow")
    appkit.NSApplication.sharedApplication().windows.return_value = [native]
    monkeypatch.setitem(sys.modules, "AppKit", appkit)
    monkeypatch.setattr(fullscreen, "sys", SimpleNamespace(platform="darwin"))
    fullscreen.fill_screen(None)()
    assert native.setFrame_display_.call_args_list == [
        call(native.screen().frame(), True),
        call(native.frame(), True),
    ]
    assert native.setStyleMask_.call_args_list == [call(0), call(native.styleMask())]


def notches(count, gap, frame_rate):
    limiter = ScrollLimiter()
    frames = [math.ceil(number * gap * frame_rate - 1e-9) for number in range(count)]
    return sum(limiter.counts(frame / frame_rate, 1 / frame_rate) for frame in frames)


@pytest.mark.parametrize("frame_rate", [30, 60, 144])
def test_a_swipe_is_a_few_notches_and_a_wheel_loses_none(frame_rate):
    assert notches(60, 1 / 120, frame_rate) == notches(30, 1 / 60, frame_rate) == 6
    assert notches(20, 0.07, frame_rate) == 20
    assert notches(4, 0.01, frame_rate) == 4


def test_opening_a_file_needs_no_right_to_list_the_folders_above_it():
    assert not ConfigVariableBool("vfs-case-sensitive").value

"""Runs a game just as `python -m GAME` does, and lets a test look inside it between frames.

Each line on standard input is a pickled function of a Probe. What it returns goes back as a line of JSON.
With STEADY_CLOCK=1 the game plays one frame of 1/60 s for each question, and stands still between them.
With DRAW_EVERY=N it draws only one frame in N, and any that is wanted as a picture.
"""

import base64
import dataclasses
import json
import os
import pickle
import queue
import runpy
import sys
import threading
import traceback
from operator import attrgetter

from common.app.screens import Layer
from common.input import actions
from common.window.engine import start_engine


def part(path):
    """A property that reads this path of attributes from the App."""
    return property(lambda probe: attrgetter(path)(probe.app))


class Probe:
    """The `p` in a test's `lambda p: ...`. No other code of the tests knows how the App is put together."""

    base = part("base")
    info = part("info")
    display = part("display")
    speaker = part("speaker")
    saved = part("saved")
    settings = part("preferences.settings")
    quality = part("preferences.quality")
    controls = part("controls")
    minimised = part("idle.minimised")
    notice = part("notices.latest")
    lab = part("lab")
    menu = part("game.menu")
    screens = part("screens")
    history = part("playback.history")
    bot_run = part("bots.bot_run")
    contest = part("bots.contest")
    level = part("session.level")
    fault = part("session.fault")
    autosaver = part("session.autosaver")
    watcher = part("session.watcher")
    rules = part("session.rules")  # the last that ran, so None if the first level has a fault
    game = part("game")  # or the editor's screen
    editor = part("game.editor")
    session = part("session")

    # Methods.
    input = part("on_key")
    notify = part("notify")
    set = part("preferences.set")
    restart = part("session.restart")
    resume = part("playback.resume")
    let_go = part("screens.let_go")
    wake = part("idle.wake")
    open = part("session.open")
    shown_time = part("playback.shown_time")

    def __init__(self, app):
        self.app = app
        self.frame = 0  # how many have been played
        if not os.environ.get("NEWCOMER"):  # or the hint about more levels would get in the way
            setattr(self.settings, f"{self.info.package}_levels_seen", True)

    @property
    def hud(self):
        """Whichever is on show: the menu, or the game's own."""
        return self.menu if self.menu.page else self.game.hud

    @property
    def paused(self):
        return self.app.playback.paused

    @paused.setter
    def paused(self, paused):
        self.app.playback.paused = paused

    def step(self, count=1):
        """Steps of the simulation, with the lab and the bots taking part as they do in play."""
        for _ in range(count):
            self.app.playback.step()

    @property
    def overlay(self):
        """The lab's, while that is open."""
        return self.screens.layers[Layer.LAB].overlay if Layer.LAB in self.screens else None

    def listening(self):
        """The HUDs that get input."""
        return (
            [self.menu]
            if self.menu.page
            else [hud for hud in (self.overlay, self.game.hud) if hud is not None]
        )

    def toggle_lab(self):
        self.game.shared_handlers[actions.LAB]()

    def set_lab(self, open):
        if open != (Layer.LAB in self.screens):
            self.toggle_lab()

    def open_page(self, *path):
        """Open the menu, and press each of these buttons in turn, as in open_page("Play", "Practice")."""
        self.menu.open()
        for caption in path:
            buttons = []
            for button in self.menu.sheet.buttons():
                buttons += (
                    map(button.button, range(len(button.makers))) if hasattr(button, "makers") else [button]
                )
            next(button for button in buttons if button.caption.text == caption).action()

    def best(self, level):
        return self.app.session.records.best(level, self.game.was_set_on)

    def hide_notice(self):
        self.app.notices.seconds_left = 0

    def rebuild_stage(self):
        self.app.build_screens(self.rules)

    def film(self, folder, every):
        def save(task):
            if task.frame % every == 0:
                self.display.picture().save(f"{folder}/{task.frame:06}.bmp")
            return task.cont

        self.base.taskMgr.add(save, "film", sort=59)


def run_game(instead_of_run):
    """Start the game in sys.argv[0]. Call instead_of_run(probe, run, *options) in place of run(*options)."""
    start_engine(sound=True)
    from common.app.app import App

    real_run = App.run
    App.run = lambda app, *options: instead_of_run(Probe(app), real_run.__get__(app), *options)
    runpy.run_module(sys.argv[0], run_name="__main__")


def plain(value):
    if dataclasses.is_dataclass(value):
        return vars(value)
    return value.tolist() if hasattr(value, "tolist") else list(value)


def draw_seldom(probe, every):
    engine, take_picture = probe.base.graphicsEngine, probe.display.picture

    def set_drawing(on):
        for output in engine.windows:
            output.setActive(on)

    def before_drawing(task):
        set_drawing(probe.frame % every == 0)
        return task.cont

    def picture():
        set_drawing(True)
        engine.renderFrame()
        return take_picture()

    probe.display.picture = picture
    probe.base.taskMgr.add(before_drawing, "draw seldom", sort=48)


def answer(probe, line):
    try:
        probe.app.saver.finish()  # so that no test depends on how quick a thread is
        question = pickle.loads(base64.b64decode(line))
        print("ANSWER", json.dumps(question(probe), default=plain), flush=True)
    except Exception:  # the game would take it for a mod's fault, and wait
        traceback.print_exc()
        os._exit(1)


def by_the_steady_clock(probe):
    """Yields once for each frame. When the questions end, the game runs on by itself."""
    probe.base.clock.setMode(probe.base.clock.MNonRealTime)
    probe.base.clock.setDt(1 / 60)
    for line in sys.stdin:
        probe.wake()
        yield
        answer(probe, line)


def by_the_real_clock(probe):
    """Yields once for each frame."""
    questions = queue.Queue()

    def listen():
        for line in sys.stdin:
            questions.put(line)
            probe.wake()

    threading.Thread(target=listen, daemon=True).start()
    while True:
        yield
        if not questions.empty():
            answer(probe, questions.get())


def answer_questions(probe, run, *options):
    frames = (by_the_steady_clock if os.environ.get("STEADY_CLOCK") else by_the_real_clock)(probe)

    def end_frame(task):
        probe.frame += 1
        next(frames, None)
        return task.cont

    next(frames)
    probe.base.taskMgr.add(end_frame, "probe", sort=60)
    if (every := int(os.environ.get("DRAW_EVERY", 1))) > 1:
        draw_seldom(probe, every)
    run(*options)


if __name__ == "__main__":
    sys.argv = sys.argv[1:]
    run_game(answer_questions)

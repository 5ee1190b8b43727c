"""A game in a real window, played with real X input."""

import base64
import contextlib
import json
import os
import queue
import subprocess
import tempfile
import threading
import time
from pathlib import Path

import cloudpickle
from PIL import Image

import tests
from common.folders import PACK
from tests.fork_server import start_python

PROBE = PACK / "tests/play/probe.py"
PATIENCE = 60  # seconds; only ever used up when something is wrong

# The game cannot import the tests, so a question takes along any function of theirs that it calls.
cloudpickle.register_pickle_by_value(tests)


def pipe():
    """The two ends of a new pipe, as text files."""
    reading, writing = os.pipe()
    return os.fdopen(reading, encoding="utf-8"), os.fdopen(writing, "w", encoding="utf-8")


class Window:
    """Places are in the games' own pixels, those of a window 720 high.

    By the steady clock, the game plays one frame for each question and otherwise waits for the test.
    """

    def __init__(self, display, game, *options, env=None, pack=PACK, steady=True, draw_every=1):
        self.env = {**os.environ, "DISPLAY": display, "PYTHONPATH": str(pack), **(env or {})}
        self.env |= {"STEADY_CLOCK": "1" if steady else "", "DRAW_EVERY": str(draw_every)}
        self.pack = pack
        self.folder = tempfile.TemporaryDirectory()
        self.log = Path(self.folder.name, "errors.txt")
        (game_reads, self.questions), (self.output, game_writes) = pipe(), pipe()
        with game_reads, game_writes, self.log.open("w") as errors:
            streams = {"stdin": game_reads, "stdout": game_writes, "stderr": errors}
            self.process = start_python("-P", PROBE, game, *options, env=self.env, **streams)
        self.answers, self.printed = queue.Queue(), ""
        self.reader = threading.Thread(target=self._read, daemon=True)
        self.reader.start()
        self.id = str(self.ask(lambda p: p.base.win.getWindowHandle().getIntHandle()))
        self.xdotool("windowfocus", self.id)
        self.move(3, 360)

    def _read(self):
        for line in self.output:
            if line.startswith("ANSWER "):
                self.answers.put(line.removeprefix("ANSWER "))
            else:
                self.printed += line
        self.answers.put(None)

    def close(self):
        self.xdotool("mouseup", 1, "mouseup", 3)
        self.process.kill()
        self.process.wait()
        self.reader.join()
        self.output.close()
        with contextlib.suppress(BrokenPipeError):  # if the game ended before the last question
            self.questions.close()
        self.folder.cleanup()

    def ask(self, question):
        """What a function of a Probe returns inside the game, at the end of its next frame."""
        self.questions.write(base64.b64encode(cloudpickle.dumps(question)).decode() + "\n")
        self.questions.flush()
        answer = self.answers.get(timeout=PATIENCE)
        assert answer is not None, f"the game ended:\n{self.log.read_text()}"
        return json.loads(answer)

    def do(self, action):
        """Like ask(), for an action whose result does not matter."""
        self.ask(lambda p: action(p) is None)

    def wait(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (answer := self.ask(lambda p: (bool(condition(p)), p.fault)))[0]:
            assert self.pack != PACK or not answer[1], answer[1]
            assert time.monotonic() < deadline, f"never came true: {condition.__code__}"

    def frames(self, count=2):
        for _ in range(count):
            self.ask(lambda p: None)

    def exit_status(self):
        """Let the game run until it ends."""
        self.questions.close()
        status = self.process.wait(PATIENCE)
        self.reader.join()
        return status

    def xdotool(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self.env, check=True)

    def send(self, *words):
        """Send input, and wait until the game has had it."""
        self.xdotool(*words)
        self.frames()

    def move(self, x, y):
        scale = self.ask(lambda p: p.base.win.getYSize()) / 720
        self.send("mousemove", "--window", self.id, "--", round(x * scale), round(y * scale))

    def press(self, button=1):
        self.send("mousedown", button)

    def release(self, button=1):
        self.send("mouseup", button)

    def click(self, x, y):
        self.move(x, y)
        self.press()
        self.release()

    def key(self, name):
        self.send("key", name)

    def resize(self, width, height):
        self.send("windowmove", self.id, 0, 0, "windowsize", self.id, width, height)
        self.wait(lambda p: p.hud.window_size == (width, height))

    def on_screen(self, point):
        """Where a point in the world shows. It can be given as a function of a Probe."""
        return self.ask(lambda p: p.game.view.to_screen(point(p) if callable(point) else point))

    def labels(self):
        """The text on show, each with its left, top, width and height in real pixels."""
        rows = self.ask(
            lambda p: [
                (w.text, w.pixel_x, w.pixel_y, w.width, w.height)
                for hud in p.listening()
                for w in hud.widgets()
                if hasattr(w, "text")
            ]
        )
        return {text: box for text, *box in rows}

    def cards(self):
        """The title of each card that is in view, with its note and its stars."""
        rows = self.ask(
            lambda p: [
                (w.caption.text, w.note.text, w.earned) for w in p.hud.widgets() if hasattr(w, "earned")
            ]
        )
        return {title: (note, stars) for title, note, stars in rows}

    def middle_of(self, text):
        left, top, width, height = self.labels()[text]
        scale = 720 / self.ask(lambda p: p.hud.window_size[1])
        return (left + width / 2) * scale, (top + height / 2) * scale

    def click_on(self, text):
        """It turns the wheel over a list, if the text is farther down."""

        def list_to_scroll(p):
            for each in (w for w in p.hud.widgets() if hasattr(w, "makers") and w.target < w.reach):
                tops = [w.pixel_y + w.height for w in p.hud.widgets() if getattr(w, "text", "") == text]
                inside = any(getattr(w, "text", "") == text for w in each.walk())
                if not tops or (inside and tops[-1] > each.pixel_y + each.height):
                    return [(at + 20) * 720 / p.hud.window_size[1] for at in (each.pixel_x, each.pixel_y)]
            return None

        while place := self.ask(list_to_scroll):
            self.move(*place)
            self.send("click", 5)
            self.wait(lambda p: all(w.offset == w.target for w in p.hud.widgets() if hasattr(w, "makers")))
            self.frames(1)
        self.click(*self.middle_of(text))

    def picture(self):
        path = Path(self.folder.name, "picture.bmp")
        self.ask(lambda p: p.display.picture().save(str(path)))
        with Image.open(path) as picture:
            return picture.copy()

    def hold(self, key, until):
        self.xdotool("keydown", key)
        self.wait(until)
        self.send("keyup", key)

    def go(self, *path):
        """Open the menu, and choose each of these in turn, as in go("Learn", "Bots")."""
        while self.ask(lambda p: p.menu.page) != "main":
            self.key("Escape")
        for text in path:
            self.choose(text)

    def choose(self, text):
        """Press a button in a menu or a dialog, by the keyboard alone."""

        def focused(p):
            """The focused button's caption, and the key that leads to the next."""
            sheet = [w for w in p.hud.widgets() if hasattr(w, "focus")][-1]
            button = sheet.buttons()[sheet.focus]
            more = hasattr(button, "makers") and button.chosen + 1 < len(button.makers)
            return button.caption.text, "Right" if more else "Tab"

        for _ in range(60):
            caption, onward = self.ask(focused)
            if caption == text:
                return self.key("Return")
            self.send("key", *([onward, "Home"] if onward == "Tab" else [onward]))
        raise AssertionError(f"no button {text}")

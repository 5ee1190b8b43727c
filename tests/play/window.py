"""A game in a real window, played with real X input."""

import json
import os
import queue
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

from PIL import Image

from common.folders import PACK

PATIENCE = 60  # seconds; only ever used up when something is wrong


class Window:
    """Places are in the games' own pixels, those of a window 720 high."""

    def __init__(self, display, game, *options, env=None, pack=PACK):
        self.env = {**os.environ, "DISPLAY": display, "PYTHONPATH": str(pack), **(env or {})}
        self.pack = pack
        self.folder = tempfile.TemporaryDirectory()
        self.log = Path(self.folder.name, "errors.txt")
        with self.log.open("w") as errors:
            self.process = subprocess.Popen(
                [sys.executable, "-P", PACK / "tests/play/probe.py", game, *map(str, options)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
                env=self.env,
            )
        self.answers = queue.Queue()
        self.reader = threading.Thread(target=self._read, daemon=True)
        self.reader.start()
        self.id = str(self.ask("app.base.win.getWindowHandle().getIntHandle()"))
        self.xdotool("windowfocus", self.id)
        self.move(3, 360)

    def _read(self):
        for line in self.process.stdout:
            if line.startswith("ANSWER "):
                self.answers.put(line.removeprefix("ANSWER "))
        self.answers.put(None)

    def close(self):
        self.xdotool("mouseup", 1, "mouseup", 3)
        self.process.kill()
        self.process.wait()
        self.reader.join()
        self.process.stdout.close()
        self.folder.cleanup()

    def ask(self, expression):
        """The value of an expression inside the game, at the end of its next frame."""
        self.process.stdin.write(expression + "\n")
        self.process.stdin.flush()
        answer = self.answers.get(timeout=PATIENCE)
        assert answer is not None, f"the game ended:\n{self.log.read_text()}"
        return json.loads(answer)

    def wait(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (answer := self.ask(f"bool({condition}), fault"))[0]:
            assert self.pack != PACK or not answer[1], answer[1]
            assert time.monotonic() < deadline, f"never came true: {condition}"

    def frames(self, count=2):
        for _ in range(count):
            self.ask("None")

    def steady_clock(self):
        """Make each frame 1/60 s of play, however long it takes to draw."""
        self.ask("app.base.clock.setMode(app.base.clock.MNonRealTime), app.base.clock.setDt(1 / 60)")

    @contextmanager
    def frozen(self):
        """Stop the game's whole process while the test thinks."""
        self.process.send_signal(signal.SIGSTOP)
        yield
        self.process.send_signal(signal.SIGCONT)

    def xdotool(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self.env, check=True)

    def send(self, *words):
        """Send input, and wait until the game has had it."""
        self.xdotool(*words)
        self.frames()

    def move(self, x, y):
        scale = self.ask("app.base.win.getYSize()") / 720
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
        self.wait(f"hud.window_size == ({width}, {height})")

    def on_screen(self, point):
        """Where a point in the world shows. It can be given as an expression."""
        return self.ask(f"game.view.to_screen({point})")

    def labels(self):
        """The text on show, each with its left, top, width and height in real pixels."""
        rows = self.ask(
            "[(w.text, w.pixel_x, w.pixel_y, w.width, w.height) for w in hud.widgets() if hasattr(w, 'text')]"
        )
        return {text: box for text, *box in rows}

    def middle_of(self, text):
        left, top, width, height = self.labels()[text]
        scale = 720 / self.ask("hud.window_size[1]")
        return (left + width / 2) * scale, (top + height / 2) * scale

    def click_on(self, text):
        self.click(*self.middle_of(text))

    def picture(self):
        path = Path(self.folder.name, "picture.bmp")
        self.ask(f"app.display.picture().save({str(path)!r})")
        with Image.open(path) as picture:
            return picture.copy()

    def hold(self, key, until):
        self.xdotool("keydown", key)
        self.wait(until)
        self.send("keyup", key)

    def choose(self, text):
        """Press a button in a menu or a dialog, by the keyboard alone."""
        sheet = "[w for w in hud.widgets() if hasattr(w, 'focus')][-1]"
        for _ in range(16):
            if self.ask(f"{sheet}.buttons()[{sheet}.focus].caption.text") == text:
                return self.key("Return")
            self.key("Down")
        raise AssertionError(f"no button {text}")

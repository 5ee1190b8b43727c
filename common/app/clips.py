"""Keeps small pictures of the last few seconds of play, and saves them as an animated GIF when asked."""

import io
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue

from PIL import Image

from common.folders import documents, unused, write_safely
from common.window.display import Display
from common.window.gif import Frame, make_gif

LENGTH = 10.0  # seconds
GAP = 0.08  # seconds between pictures, at least
PIXELS = 640 * 360  # in a picture, at most
LARGE_WINDOW = 2560 * 1440  # pixels; a larger one takes long to read, so it is read less often
MENU_FADE = 0.3  # seconds until the menu has gone from the window
RETRY_EVERY = 5.0  # seconds, after a save has failed


class Clips:
    """Threads do the slow parts, so that the game goes on meanwhile."""

    def __init__(self, display: Display, title: str, notify: Callable[[str], None]) -> None:
        self.display, self.title, self.notify = display, title, notify
        self.frames: deque[Frame] = deque()
        self.since = self.due_in = 0.0  # seconds of play since the last picture, and until the next
        self.wait = 0.01  # seconds until the window shows play
        self.shrinker, self.busy = ThreadPoolExecutor(1), False
        self.progress: float | None = None  # from 0 to 1, while a GIF is being made
        self.messages: SimpleQueue[str] = SimpleQueue()
        self.savers: list[threading.Thread] = []
        self.leaving = threading.Event()

    def frame(self, seconds: float, hidden: bool, paused: bool) -> None:
        """Call this just before drawing. `hidden` means that the window does not show play."""
        if not self.messages.empty():
            self.notify(self.messages.get())
        elif (progress := self.progress) is not None:
            self.notify(f"Saving the clip… {progress:.0%}")
        if hidden or self.wait > 0:
            self.wait = MENU_FADE if hidden else self.wait - seconds
            return
        self.since, self.due_in = self.since + seconds, self.due_in - seconds
        if self.due_in <= 0 and not self.busy and (picture := self.display.last_frame()):
            gap = GAP * max(1, picture.width * picture.height / LARGE_WINDOW)
            self.busy = True
            self.shrinker.submit(self._keep, picture, self.since, paused)
            self.since, self.due_in = 0.0, gap

    def _keep(self, picture: Image.Image, seconds: float, paused: bool) -> None:
        """As JPEG, ten seconds of pictures take 5 to 12 MB of memory, and not 85."""
        shrink = round((picture.width * picture.height / PIXELS) ** 0.5 + 0.3)
        jpeg = io.BytesIO()
        picture.reduce(max(1, shrink)).save(jpeg, "JPEG", quality=92, subsampling=0)
        frame = Frame(jpeg.getvalue(), seconds)
        if not (paused and self.frames and self.frames[-1].jpeg == frame.jpeg):  # a pause uses up no time
            self.frames.append(frame)
        while sum(frame.seconds for frame in self.frames) > LENGTH + GAP / 2 and len(self.frames) > 1:
            self.frames.popleft()
        self.busy = False

    def save(self) -> None:
        if self.progress is not None:
            return
        if not (frames := list(self.frames.copy())):
            self.notify("There is no clip yet: play a little first")
            return
        self.progress = 0.0
        name = f"{self.title} {time.strftime('%Y-%m-%d %H.%M.%S')}"
        self.savers.append(threading.Thread(target=self._save, args=(frames, name)))
        self.savers[-1].start()

    def _save(self, frames: list[Frame], name: str) -> None:
        try:
            gif = make_gif(frames, lambda share: setattr(self, "progress", share))
        finally:
            self.progress = None
        folder, warned = documents() / "pictures", False
        while True:
            last_try = self.leaving.is_set()
            try:
                folder.mkdir(parents=True, exist_ok=True)
                write_safely(path := unused(folder, name, ".gif"), gif)
                return self.messages.put(f"Clip saved as {path}")
            except OSError as error:
                if not warned:
                    cause = f"The clip cannot be saved in {folder}: {error.strerror}"
                    self.messages.put(f"{cause}. It is kept, and tried again until you quit.")
            if last_try:
                return None
            warned = True
            self.leaving.wait(RETRY_EVERY)

    def finish(self) -> None:
        """The game is closing: wait for any clip that is still to be saved."""
        self.leaving.set()
        for saver in self.savers:
            saver.join()

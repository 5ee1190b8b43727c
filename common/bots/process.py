"""The game's end of the pipes to a bot's process. host.py is the other end, and guard.py is between."""

import codecs
import contextlib
import json
import os
import pickle
import queue
import re
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import IO, Any, NamedTuple

from common.bots.limits import OUT_OF_MEMORY, TIME_LIMIT, TOO_SLOW
from common.folders import LAYERS, PACK

START = "import sys; sys.path.insert(0, sys.argv.pop(1)); from common.bots.{0} import {1}; {1}(*sys.argv[1:])"
LONGEST_SILENCE = 3 * TIME_LIMIT  # seconds; by then a stuck bot should have exited by itself
MOST_PRINTED = 500_000  # characters of one run that are passed on to the terminal
PRINTED_KEPT = 400  # characters of the latest printing that are kept for the window
ECHO_TIMEOUT = 0.2  # seconds to wait for the last of a bot's printing
ECHO_PAUSE = 0.002  # seconds between reads, so that heavy printing comes in large chunks, and slows no frame

Message = dict[str, Any]


class Call(NamedTuple):
    """A line of a traceback."""

    file: str
    line: int
    function: str


class BotError(Exception):
    """What a bot did wrong, in words for its author. A line of 0 means that none is to blame."""

    def __init__(self, message: str, line: int = 0, calls: Sequence[Call] = ()) -> None:
        super().__init__(message)
        self.line, self.calls = line, calls  # the outermost call comes first


class TooSlowError(BotError):
    """A bot has used up its time to think."""


class Process:
    def __init__(self, file: Path, function: str, seed: int) -> None:
        self.file = str(file.resolve())
        # The bot's Python ignores the player's own settings if the game's does.
        isolated = sys.flags.isolated
        env = {
            name: value for name, value in os.environ.items() if not (isolated and name.startswith("PYTHON"))
        }
        env["PYTHONHASHSEED"] = "0"  # so that a set of words has the same order in every run
        env["PYTHONIOENCODING"] = "utf-8"
        env["TUMBLE_PACK_MODS"] = json.dumps(list(map(str, LAYERS[:-1])))
        python = [sys.executable, "-PBs" if isolated else "-PB", "-c"]
        guard = [*python, START.format("guard", "main"), str(PACK)]
        host = [*python, START.format("host", "serve"), str(PACK), self.file, function, str(seed)]
        pipe = subprocess.PIPE
        self.child = subprocess.Popen(
            guard + host,
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            env=env,
            start_new_session=True,  # so that a signal to the game's whole group leaves the guard to tidy up
        )
        self.is_closed = False
        self.messages: queue.SimpleQueue[Message] = queue.SimpleQueue()
        self.printed = ""
        self.sent_at = time.monotonic()
        # Windows cannot look into a pipe without waiting, so a thread waits at each.
        threading.Thread(target=self._listen, args=[self.child.stdout], daemon=True).start()
        self.echo = threading.Thread(target=self._echo, args=[self.child.stderr], daemon=True)
        self.echo.start()

    def send(self, thing: object) -> None:
        assert self.child.stdin
        self.sent_at = time.monotonic()
        with contextlib.suppress(OSError):  # it has ended, and receive() will say why
            self.child.stdin.write(pickle.dumps(thing))
            self.child.stdin.flush()

    def receive(self, deadline: float) -> Message | None:
        """The bot's next message, or None if there is none by the deadline."""
        give_up = self.sent_at + LONGEST_SILENCE
        try:
            message = self.messages.get(timeout=max(0, min(deadline, give_up) - time.monotonic()))
        except queue.Empty:
            if time.monotonic() < give_up:
                return None
            raise TooSlowError(TOO_SLOW) from None
        if "fault" in message:
            calls = [Call(*call) for call in message["calls"] if self.is_own(call[0])]
            lines = [call.line for call in calls if call.file == self.file]
            kind = TooSlowError if message.get("is_slow") else BotError
            raise kind(message["fault"], lines[-1] if lines else 0, calls)
        return message

    def is_own(self, file: str) -> bool:
        """Whether a file is the bot, or a helper in its folder. Python and the pack may be in there too."""
        path = Path(file)
        libraries = (sys.prefix, sys.base_prefix, str(PACK / "common"))
        is_beside = path.is_relative_to(Path(self.file).parent) and path.name != "bot_view.py"
        return file == self.file or (is_beside and not any(map(path.is_relative_to, libraries)))

    def close(self) -> None:
        """End the bot, by closing the guard's pipe. The system closes it too if the game is killed."""
        assert self.child.stdin
        self.is_closed = True
        with contextlib.suppress(OSError):
            self.child.stdin.close()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.child.wait(TIME_LIMIT)
        self.echo.join(ECHO_TIMEOUT)  # so that what it printed comes before its result

    def _listen(self, pipe: IO[bytes]) -> None:
        crash_report = ""  # Python's own report, as it ends a process that is stuck or has crashed
        with pipe:
            for line in pipe:
                try:
                    self.messages.put(dict(json.loads(line)))
                except (TypeError, ValueError):
                    crash_report += line.decode(errors="replace")
        is_slow = "Timeout" in crash_report
        fault = TOO_SLOW if is_slow else "its Python ended without an answer"
        if OUT_OF_MEMORY in crash_report:  # from the guard
            fault = OUT_OF_MEMORY
        self.messages.put({"fault": fault, "calls": self._calls_in(crash_report), "is_slow": is_slow})

    def _calls_in(self, crash_report: str) -> list[Call]:
        """The traceback of the first thread that was in the bot's file."""
        for thread in crash_report.split("most recent call first"):
            found = re.findall(r'File "(.*)", line (\d+) in (\S+)', thread)
            calls = [Call(unescaped(file, self.file), int(line), name) for file, line, name in found]
            if any(call.file == self.file for call in calls):
                return calls[::-1]
        return []

    def _echo(self, pipe: IO[bytes]) -> None:
        """Pass on what the bot prints."""
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        count = 0
        with pipe:
            while chunk := os.read(pipe.fileno(), 65_536):
                text = decoder.decode(chunk).replace("\r\n", "\n")
                self.printed = (self.printed + text)[-PRINTED_KEPT:]
                if count < MOST_PRINTED:
                    count += len(text)
                    show(text if count < MOST_PRINTED else f"{text}\n(and so on)\n", end="")
                time.sleep(ECHO_PAUSE)
        if self.printed and not self.printed.endswith("\n"):
            show("")  # the result gets a line of its own


def unescaped(file: str, bot: str) -> str:
    """A crash report writes é as \\xe9. This puts right the bot's own path, and that of its folder."""
    for path in (bot, str(Path(bot).parent)):
        file = file.replace(path.encode("ascii", "backslashreplace").decode(), path)
    return file


def show(text: str, end: str = "\n") -> None:
    """Print a bot's own words, even to a terminal that lacks some of their letters."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    with contextlib.suppress(OSError):
        print(text.encode(encoding, "replace").decode(encoding), end=end, flush=True)

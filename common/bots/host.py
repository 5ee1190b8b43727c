"""What runs in a bot's own process: it loads the file, and calls its function with each view that comes.

Whatever the bot does here, the game goes on. Views come in as pickles. What goes back is lines of JSON,
which can hold nothing but plain values. This needs only the standard library, so that it starts quickly.
"""

import builtins
import contextlib
import faulthandler
import importlib
import json
import numbers
import os
import pickle
import random
import reprlib
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any, NoReturn

from common.bots.limits import OUT_OF_MEMORY, TIME_LIMIT
from common.bots.system import give_traceback_on_request

BOT_MODULE = "common.bots.current_bot"  # the bot's module name; current_bot.py says why
LONGEST_TEXT = 100  # characters of an answer that are sent to the game
LONGEST_LIST = 10  # items of an answer that are sent to the game


class Pipes:
    """The connection to the game. It takes over stdin and stdout, and sends print() to stderr."""

    current: "Pipes"

    def __init__(self) -> None:
        self.incoming, self.outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        self.lock = threading.Lock()
        faulthandler.enable(self.outgoing)

    def set_time_limit(self, seconds: float) -> None:
        """Set a time limit, after which Python reports its line and exits, even from a loop in C."""
        self.deadline = time.monotonic() + seconds
        faulthandler.dump_traceback_later(max(seconds, 0.001), file=self.outgoing, exit=True)

    def exchange(self, **message: object) -> Any:
        """Send the game a message, and wait for its next one."""
        faulthandler.cancel_dump_traceback_later()
        with contextlib.suppress(OSError):
            sys.stderr.flush()
            self.outgoing.write(json.dumps(message).encode() + b"\n")
            self.outgoing.flush()
        return self.listen()

    def listen(self) -> Any:
        try:
            return pickle.load(self.incoming)
        except (EOFError, OSError):  # the game has gone
            os._exit(0)


def ask_game(*question: object) -> Any:
    """Ask the game a question, as view.try_shot() does. The wait does not count against the time limit."""
    pipes = Pipes.current
    with pipes.lock:  # a bot may have threads
        left = pipes.deadline - time.monotonic()
        reply = pipes.exchange(question=plain(question), shown=reprlib.repr(question))
        pipes.set_time_limit(left)
    if isinstance(reply, Exception):
        raise reply
    return reply


def plain(value: Any, depth: int = 0) -> object:
    """A value for JSON: text, a number or a short list of those. Anything else becomes None."""
    value = value.tolist() if hasattr(value, "tolist") else value  # from numpy
    if isinstance(value, str):
        return value[:LONGEST_TEXT]
    if isinstance(value, numbers.Real) and not isinstance(value, bool):
        return float(value)
    if isinstance(value, tuple | list) and not depth:
        return [plain(part, depth + 1) for part in value[:LONGEST_LIST]]
    return None


def call(function: Callable[[object], object], view: object, file: str) -> tuple[object, int]:
    """The function's answer, and the line that returned it."""
    frames: list[FrameType] = []

    def catch_frame(frame: FrameType, event: str, argument: object) -> None:
        if frame.f_code.co_filename == file:
            frames.append(frame)
            sys.setprofile(None)  # so that the rest runs at full speed

    sys.setprofile(catch_frame)
    answer = function(view)
    sys.setprofile(None)
    return answer, frames[0].f_lineno if frames else 0


def no_input(prompt: object = "") -> NoReturn:
    raise RuntimeError("a bot cannot use input(): all that it can know is in the view")


def explain(error: BaseException, file: str) -> dict[str, object]:
    """The error in words, and its traceback: a file, a line and a function for each call."""
    frames = traceback.walk_tb(error.__traceback__)
    calls = [(frame.f_code.co_filename, line, frame.f_code.co_name) for frame, line in frames]
    words = traceback.format_exception(error)[-1].strip()
    if isinstance(error, SyntaxError):  # its line never ran, so the traceback stops short of it
        calls.append((error.filename or file, error.lineno or 0, "<module>"))
        words = f"{type(error).__name__}: {error.msg}"
    if isinstance(error, SystemExit):
        words = "it called exit(), and a bot must return its answer"
    if isinstance(error, MemoryError):
        words = OUT_OF_MEMORY
    return {"fault": words, "calls": calls}


def serve(file: str, name: str, seed: str, guard: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the game, which then ends this process
    pipes = Pipes.current = Pipes()
    give_traceback_on_request(int(guard), pipes.outgoing)
    builtins.input = no_input
    random.seed(int(seed))
    sys.path.append(str(Path(file).parent))  # last, so that a bot called random.py hides nothing
    if mods := json.loads(os.environ.get("TUMBLE_PACK_MODS", "[]")):  # a bot may import an entity's tunables
        importlib.import_module("common.mods.layers").use(map(Path, mods))
    sys.argv = [file]
    bot = sys.modules[BOT_MODULE] = ModuleType(BOT_MODULE)
    bot.__file__ = os.environ["TUMBLE_PACK_BOT"] = file
    try:
        view = pipes.listen()
        pipes.set_time_limit(TIME_LIMIT)
        # As bytes, so that Python handles any byte order mark and line endings.
        exec(compile(Path(file).read_bytes(), file, "exec"), vars(bot))
        if not callable(function := getattr(bot, name, None)):
            pipes.exchange(fault=f"it has no function {name}: write def {name}(view):", calls=[])
            return
        while True:
            pipes.set_time_limit(TIME_LIMIT)
            answer, line = call(function, view, file)
            seconds = TIME_LIMIT - (pipes.deadline - time.monotonic())
            view = pipes.exchange(
                answer=plain(answer), shown=reprlib.repr(answer), line=line, seconds=seconds
            )
    except BaseException as error:  # a bot can raise anything
        pipes.exchange(**explain(error, file))

"""Writes a workbook in a process of its own, so that it slows no frame and outlives a game that is killed."""

import contextlib
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Iterable
from concurrent.futures import Future
from pathlib import Path

from common.folders import PACK, unused
from common.lab.export.sheets import Entry, Heading, Sheets
from common.workbooks import write_workbook

START = "import sys; sys.path.insert(0, sys.argv[1]); from common.lab.export.writer import main; main()"
BUFFER = 65_536  # bytes; after each write, the thread must wait for its turn again


class Writer:
    """The game's end. Add entries, and then finish(). A thread passes them on, so nothing here waits."""

    def __init__(self, path: Path, heading: Heading) -> None:
        self.path, self.heading = path, heading
        self.waiting: queue.SimpleQueue[Iterable[Entry] | None] = queue.SimpleQueue()
        self.all_sent = threading.Event()  # from then on, the game may quit and the workbook is still written
        self.problem: Future[str] = Future()  # at the very end: what went wrong, or ""
        threading.Thread(target=self._run, daemon=True).start()

    def add(self, entries: Iterable[Entry]) -> None:
        self.waiting.put(entries)

    def finish(self) -> None:
        self.waiting.put(None)

    def _run(self) -> None:
        try:
            problem = self._send()
        except OSError as error:
            problem = f"{self.path}: cannot write the data there: {error.strerror}"
        finally:
            self.all_sent.set()
        self.problem.set_result(problem)

    def _send(self) -> str:
        command, pipe = [sys.executable, "-P", "-c", START, str(PACK)], subprocess.PIPE
        child = subprocess.Popen(
            command, BUFFER, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, start_new_session=True
        )
        assert child.stdin
        with contextlib.suppress(OSError):  # if it has stopped, its output says why
            pickle.dump((self.path, self.heading), child.stdin)
            for entries in iter(self.waiting.get, None):
                for entry in entries:
                    pickle.dump(entry, child.stdin)
                if self.waiting.empty():
                    child.stdin.flush()
            child.stdin.flush()
        self.all_sent.set()
        output = child.communicate()[0].decode("utf-8", "replace").strip().splitlines()
        if not child.returncode:
            return ""
        return output[-1] if output else f"{self.path}: the data was not written"


def main() -> None:
    """The other end: it takes entries until the game closes the pipe or dies, and then writes the file."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the game
    path, heading = pickle.load(sys.stdin.buffer)
    sheets = Sheets(heading)
    with contextlib.suppress(EOFError, pickle.UnpicklingError):
        while True:
            sheets.add(pickle.load(sys.stdin.buffer))
    if problem := write(path, sheets):
        sys.stdout.buffer.write(problem.encode("utf-8", "replace"))
        sys.exit(1)


def write(path: Path, sheets: Sheets) -> str:
    """Returns what went wrong, if anything did."""
    try:
        try:
            write_workbook(path, sheets.all())
        except PermissionError:  # Windows will not replace a file that is open in Excel
            other = unused(path.parent, path.stem, path.suffix)
            write_workbook(other, sheets.all())
            return f"{path} is in use, so the data is in {other.name}"
    except OSError as error:
        return f"{path}: cannot write the data there: {error.strerror}"
    return ""

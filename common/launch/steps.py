"""Runs one step of the set-up, shows its progress, and puts a failure into plain words."""

from __future__ import annotations

import re
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from typing import IO

from common.launch.fatal_error import stop

DOT_EVERY = 1.0  # seconds

# What pip and uv print, and what it means. The first that matches counts.
CAUSES = {
    r"no space left|not enough space|quota exceeded": (
        "The disk is full. Make about 1 GB of room, and start the game again."
    ),
    r"do not match the hashes|hash mismatch": (
        "A download is not the file that the pins name, so it was not installed. "
        "Start the game again, on another network if you can."
    ),
    r"certificate verify|invalid peer certificate": (
        "This network's security certificate was not accepted, so nothing could be downloaded. "
        "Check the computer's clock, or make the first start on another network."
    ),
    r"connection ?(error|broken|reset|refused)|proxyerror|timed out|dns error|error sending request"
    r"|network (connectivity|was disabled)|incomplete.download": (
        "The first start needs the internet, and the download could not be reached. "
        "Connect, and start the game again. Later starts need no network."
    ),
    r"no interpreter found|no download found": (
        "This Python does not suit the games' libraries, and no other could be fetched. "
        "Install Python 3.12 (64-bit) from python.org, and start the game again."
    ),
    r"no matching distribution|no solution found|no usable wheels|no binary distribution|have a.* wheel": (
        "A library has no ready-made download for this computer, or the network hides it. "
        "Check the connection and start the game again. docs/install.md lists the computers that fit."
    ),
}
UNKNOWN_CAUSE = "The set-up stopped with an error. Start the game again, and it begins afresh."


def say(text: str, end: str = "\n") -> None:
    print(text, end=end, file=sys.stderr, flush=True)  # stdout belongs to the game


class Steps:
    def __init__(self, lock: IO[bytes]) -> None:
        self.lock = lock

    def run(self, message: str, command: list[str | Path]) -> None:
        """Run a program. If it fails, stop with the reason."""
        say(f"  {message} ", end="")
        done = threading.Event()

        def show_dots() -> None:
            while not done.wait(DOT_EVERY):
                say(".", end="")

        threading.Thread(target=show_dots, daemon=True).start()
        words = [str(word) for word in command]
        lines = []
        try:
            # The program inherits the lock as its input, so it holds it even if the launcher is killed.
            with subprocess.Popen(
                words, stdin=self.lock, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
            ) as program:
                for line in program.stdout or ():
                    lines.append(line.decode(errors="replace"))
                    for library in re.findall(r"^(?:Collecting|Downloading) ([\w.-]+)", lines[-1]):
                        say(f"\n    {library} ", end="")
                    if lines[-1].startswith("Installing collected"):
                        say("\n    unpacking ", end="")
        finally:
            done.set()
        say("failed" if program.returncode else "done")
        if program.returncode:
            output = "".join(lines)
            stop(cause(output), f"{' '.join(words)}\n{output}")

    def install(self, message: str, installer: list[str | Path], pins: list[str]) -> None:
        """Install exactly these pins, from wheels whose hashes match. No compiler ever starts."""
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "pins.txt")
            file.write_text("\n".join(pins), "utf-8")
            strictly = ["--require-hashes", "--only-binary", ":all:", "--no-deps", "--force-reinstall"]
            self.run(message, [*installer, *strictly, "-r", file])


def cause(output: str) -> str:
    for pattern, sentence in CAUSES.items():
        if re.search(pattern, output, re.IGNORECASE):
            return sentence
    return UNKNOWN_CAUSE

"""First-run set-up for the play scripts. It can use only the standard library."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

PACK = Path(__file__).resolve().parent.parent


def prepare(*pins: str) -> Path:
    """The Python of a private environment that holds exactly these pins. It is made if need be."""
    wanted = sys.version + "".join((PACK / name).read_text("utf-8") for name in pins)
    folder = Path.home() / ".cache" / "tumble-pack" / hashlib.sha256(wanted.encode()).hexdigest()[:12]
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not (folder / "ready").exists():
        print("Setting up Tumble Pack. This happens only once.", flush=True)
        venv.create(folder, clear=True, with_pip=True)
        files = [word for name in pins for word in ("-r", str(PACK / name))]
        subprocess.run([python, "-m", "pip", "install", "--quiet", "--require-hashes", *files], check=True)
        (folder / "ready").touch()
    return python


def play(game: str) -> None:
    command = [str(prepare("requirements.txt")), "-P", "-m", game, *sys.argv[1:]]
    sys.exit(subprocess.call(command, env={**os.environ, "PYTHONPATH": str(PACK)}))

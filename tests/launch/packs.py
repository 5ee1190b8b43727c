"""Copies of the pack and clean home folders, in which to play as a new user would."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from common.folders import PACK

PYTHON = Path(
    sys.base_prefix, "python.exe" if os.name == "nt" else "bin/python3"
)  # has none of the libraries
UV = Path(sys.executable).with_name("uv")
PATIENCE = 600  # seconds; only ever used up when something is wrong

# Stands in for a game: says what it was given, and does as it is told.
TOY_GAME = """
import os, sys, toy
if sys.argv[1:] == ["crash"]:
    os.abort()
if sys.argv[1:] == ["fail"]:
    sys.exit("no such level")
print(toy.VERSION, sys.argv[1:], sys.prefix)
"""


SHARE_PIP = """
import pathlib, venv
def link_to_pip(builder, context):
    (libraries,) = pathlib.Path(context.env_dir).glob("lib/*/site-packages")
    (libraries / "pip").symlink_to(pathlib.Path(__file__).with_name("pip"))
venv.EnvBuilder._setup_pip = link_to_pip
"""


def copy_pack(top, *games):
    for name in ("assets", "common", *games):
        shutil.copytree(PACK / name, top / name)
    for name in ("requirements.txt", "requirements-uv.txt"):
        shutil.copy(PACK / name, top)
    return top


def user_env(home, **changes):
    home.mkdir(exist_ok=True)
    dropped = ("PYTHON", "XDG_", "VIRTUAL_ENV", "DISPLAY")
    env = {name: value for name, value in os.environ.items() if not name.startswith(dropped)}
    env.setdefault(
        "MESA_SHADER_CACHE_DIR", str(Path.home() / ".cache")
    )  # the shaders are compiled there already
    return env | {"HOME": str(home), "TMPDIR": str(home), "UV_PYTHON_DOWNLOADS": "never", **changes}


def run(*command, env, folder=None):
    streams = {"stdin": subprocess.DEVNULL, "capture_output": True, "encoding": "utf-8"}
    return subprocess.run(list(map(str, command)), env=env, cwd=folder, timeout=PATIENCE, **streams)


def log_of(result):
    """The text of the log file that a failure names."""
    output = result.stdout + result.stderr
    assert "Traceback" not in output
    return Path(re.search(r"The details are in (.*)", output)[1]).read_text("utf-8")


def quick_python(folder):
    """A Python whose new environments share one pip. To install it in each would take most of their time."""
    subprocess.run([PYTHON, "-m", "venv", folder], check=True)
    (libraries,) = folder.glob("lib/*/site-packages")
    (libraries / "share_pip.py").write_text(SHARE_PIP)
    (libraries / "share_pip.pth").write_text("import share_pip")  # Python runs this line as it starts
    return folder / "bin/python"


class ToyPack:
    """The real launcher and scripts, with tiny local wheels for libraries and a toy for each game."""

    def __init__(self, folder, python):
        self.python = python
        self.top = copy_pack(folder / "pack", "ramp_rally", "drop_dummy")
        for game in ("ramp_rally", "drop_dummy"):
            (self.top / game / "__main__.py").write_text(TOY_GAME)
        self.wheels = folder / "wheels"
        self.wheels.mkdir()
        self.home = folder / "home"
        self.env = user_env(self.home, PIP_NO_INDEX="1", PIP_FIND_LINKS=str(self.wheels))
        self.pin(self.wheel("toy", "1"), self.wheel("pybullet", "1"))

    def wheel(self, name, version, files=None):
        """Make a wheel, and return its pin."""
        path = self.wheels / f"{name}-{version}-py3-none-any.whl"
        info = f"{name}-{version}.dist-info"
        files = (files or {f"{name}.py": f"VERSION = {version}"}) | {
            f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
            f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            f"{info}/RECORD": "",
        }
        with zipfile.ZipFile(path, "w") as wheel:
            for file, text in files.items():
                entry = zipfile.ZipInfo(file)
                entry.external_attr = 0o100755 << 16  # a file that may be run
                wheel.writestr(entry, text)
        return f"{name}=={version} \\\n    --hash=sha256:{hashlib.sha256(path.read_bytes()).hexdigest()}\n"

    def pin(self, *pins):
        (self.top / "requirements.txt").write_text("".join(pins))

    def command(self, game="ramp_rally"):
        return [self.python, self.top / game / "play.py"]

    def play(self, *options, game="ramp_rally", **env):
        return run(*self.command(game), *options, env=self.env | env)

    def start(self, game="ramp_rally"):
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(
            self.command(game), env=self.env, text=True, start_new_session=True, **streams
        )

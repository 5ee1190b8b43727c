"""Runs the Windows scripts and the classroom zip under Wine: python3 .ci/wine.py

Build the zip first, with .ci/classroom.py. This needs micromamba, the network, and Debian's packages
wine, wine64, binutils and xvfb. It leaves the games' pictures in dist/wine.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from classroom import GAMES, TOP, ZIP, fetch_python

from common.launch.environment import prepare
from common.launch.pins import LIBRARIES, PACK, UV

PICTURES = PACK / "dist" / "wine"
PATIENCE = 600  # seconds for any one command
FEWEST_COLORS = 500  # in a picture of a game; an empty window has one
COUNT_COLORS = "import sys, PIL.Image; print(len(PIL.Image.open(sys.argv[1]).getcolors(1 << 24)))"
READ_SOUND = """
import wave, panda3d.core as panda
with wave.open("beep.wav", "wb") as file:
    file.setparams((1, 2, 8000, 0, "NONE", ""))
    file.writeframes(bytes(16000))
print(panda.AudioManager.createAudioManager().getSound("beep.wav").length())
"""
# What the menu does in other processes: a picture of a level, and another game that outlasts the first.
USE_MENU = """
import sys
from pathlib import Path
sys.path.insert(0, sys.argv[1])
from common.launch.start import start_apart
from common.storage.level_pictures import Photographer
photographer = Photographer("ragdoll_maze")
photographer.take(Path(sys.argv[1], "ragdoll_maze/mazes/02-three-keys.txt"), Path(sys.argv[1], "level.jpg"))
photographer.close()
start_apart("ramp_rally", ["garden", "--frames", "3", "--screenshot", sys.argv[1] + "/other.png"])
"""
PROVE_HOLE = """
import sys, time
sys.path.insert(0, sys.argv[1])
from common.window.engine import start_engine
start_engine(sound=False)
from ramp_rally.levels.course_file import parse
from ramp_rally.levels.generating.supply import HoleSupply
supply = HoleSupply(1, parse)
while not supply.prove_ahead(42, 5, 5):
    time.sleep(0.1)
print([42, 5, supply.proved[42, 5]])
"""
ASK_SOLVER = """
import sys, time
sys.path.insert(0, sys.argv[1])
from common.workers.adviser import Adviser
from drop_dummy.__main__ import INFO
adviser, text = Adviser(INFO, lambda: None), "[[ball]]\\nposition = [0, 5, 0]"
while (advice := adviser.advice_on(text, "mine.toml", 0)).state == "thinking":
    time.sleep(0.1)
print(advice.state)
"""
READ_MUSIC = """
import sys, panda3d.core as panda
file = panda.Filename.fromOsSpecific(sys.argv[1])
print(panda.AudioManager.createAudioManager().getSound(file).length() > 45)
"""
RUN_CHILD = "import subprocess, sys\nsubprocess.run([sys.executable, '-c', 'import time; {}'])"
# Each of these bots must be stopped at its second line, for the reason given.
GREEDY_BOTS = {
    "growing": ("kept = []\nwhile True: kept.append('x' * 100_000)", "500 MB"),
    "huge": ("\nkept = [1] * 90_000_000; __import__('time').sleep(99)", "500 MB"),
    "hungry child": (
        RUN_CHILD.format("a = [1] * 90_000_000; time.sleep(99)"),
        "500 MB",
    ),
    "parent": (
        RUN_CHILD.format("time.sleep(99)"),
        "5 seconds",
    ),
}
KILL_GAME = """
import subprocess, sys, time, psutil
command = [sys.executable, "-m", "ragdoll_maze", "--headless", "--bot", "class/parent.py"]
game = psutil.Popen(command, cwd=sys.argv[1], stdout=subprocess.DEVNULL)
while len(descendants := game.children(recursive=True)) < 3:  # the guard, the bot and its child
    time.sleep(0.1)
game.kill()
print(len(psutil.wait_procs(descendants, timeout=30)[1]))
"""


class Wine:
    """A new Windows, whose user has non-ASCII letters in the paths of her home and temp folders."""

    def __init__(self, work: Path, display: str) -> None:
        self.env = {
            **os.environ,
            "DISPLAY": display,
            "LC_ALL": "C.UTF-8",
            "USER": "Zoë Ж",
            "WINEPREFIX": str(work / "wine"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "winedbg.exe,winemenubuilder.exe,mscoree,mshtml=d;ucrtbase=n,b",
            "ALSOFT_DRIVERS": "null",
        }
        self.env.pop("XDG_CACHE_HOME", None)
        self.work = work
        self.drive = work / "wine/drive_c"
        self.run("wineboot", "--init")
        self.run("winecfg", "-v", "win10")
        self.python = fetch_python(self.drive / "Python", "--platform", "win-64")
        self.fill_gaps()

    def fill_gaps(self) -> None:
        """Give Wine 8 what it lacks and Windows 10 has."""
        system = self.drive / "windows/system32"
        subprocess.run(["wineserver", "-w"], env=self.env, check=True)
        shutil.copy(self.python / "ucrtbase.dll", system)
        (self.python / "DLLs/_wmi.pyd").unlink()  # it crashes in Wine
        # Libraries written in Rust, such as pydantic's core, take their random numbers from this one.
        exports = self.work / "random.def"
        exports.write_text(
            "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
        )
        dll = system / "bcryptprimitives.dll"
        subprocess.run(["ld", "-m", "i386pep", "--shared", "-e", "0", exports, "-o", dll], check=True)

    def run(self, *command: str | Path, **env: str) -> tuple[int, str]:
        words = ["wine", *(self.path(word) if isinstance(word, Path) else word for word in command)]
        done = subprocess.run(
            words,
            env=self.env | env,
            cwd=self.work,
            input=b"",
            capture_output=True,
            timeout=PATIENCE,
        )
        errors = done.stderr.split(b'install wine32:i386"')[-1]  # less Debian's advice on 32-bit programs
        return done.returncode, (done.stdout + errors).decode(errors="replace").strip()

    def script(self, script: Path, *options: str | Path, **env: str) -> tuple[int, str]:
        return self.run("cmd", "/c", "call", script, *options, **env)

    def path(self, path: Path) -> str:
        return "C:\\" + str(path.relative_to(self.drive)).replace("/", "\\")


def expect(what: str, passed: bool, seen: object) -> None:
    print("ok    " if passed else "FAILED", what, flush=True)
    if not passed:
        sys.exit(str(seen))


def check_drawing(wine: Wine, name: str, script: Path, *options: str, **env: str) -> None:
    picture = wine.drive / "picture.png"
    result = wine.script(script, *options, "--frames", "30", "--screenshot", picture, **env)
    expect(f"{name}: starts, and prints nothing", result == (0, ""), result)
    check_picture(name, picture)


def check_picture(name: str, picture: Path) -> None:
    picture = Path(shutil.move(picture, PICTURES / f"{name}{picture.suffix}"))
    python = prepare(LIBRARIES, UV, needs_pybullet=False)
    colors = int(subprocess.check_output([python, "-c", COUNT_COLORS, picture]))
    expect(f"{name}: draws", colors >= FEWEST_COLORS, f"{colors} colours")


def check_failure(wine: Wine, what: str, sentence: str, script: Path, *options: str, **env: str) -> None:
    status, output = wine.script(script, *options, **env)
    expect(what, status != 0 and sentence in output and "Traceback" not in output, (status, output))


def check_bot_limits(wine: Wine, name: str, top: Path, script: Path, **env: str) -> None:
    bots = top / "class"
    bots.mkdir()
    for bot, (text, _) in GREEDY_BOTS.items():
        (bots / f"{bot}.py").write_text(text)
    (bots / "good.py").write_text((top / "ragdoll_maze/bots/starter.py").read_text() + "import numpy\n")
    _, table = wine.script(script, "classic", "--headless", "--bot", bots, **env)
    expect(f"{name}: a bot may import numpy", "finished in" in table, table)
    for bot, (_, reason) in GREEDY_BOTS.items():
        row = table.partition(f"{bot}.py, line 2")[2].partition("\n")[0]
        expect(f"{name}: the bot '{bot}' is stopped", reason in row, table)


def check_same_as_here(wine: Wine, top: Path) -> None:
    """A seed gives the same levels on Windows as on this computer, and the solver the same results."""
    python = prepare(LIBRARIES, UV, needs_pybullet=False)
    for game in ("ramp_rally", "ragdoll_maze"):
        options = ("endless", "--seed", "42", "--check")
        here = subprocess.check_output([python, "-m", game, *options], cwd=PACK, text=True)
        _, there = wine.script(top / f"Play {GAMES[game]}.bat", *options)
        expect(f"{game}: a seed's levels check as they do here", here.split() == there.split(), (here, there))


def check_no_bot_is_left(wine: Wine, top: Path) -> None:
    left = wine.run(top / "python/python.exe", "-c", KILL_GAME, top)
    expect("a game that is killed leaves no process of its bot", left == (0, "0"), left)


def check_window(wine: Wine, top: Path) -> None:
    """On a desktop at 150%."""
    shutil.copy(PACK / "tests/play/probe.py", top)
    script = Path(shutil.copy(PACK / "tests/play/windows_report.py", top))
    scale = ("reg", "add", r"HKCU\Control Panel\Desktop", "/v", "LogPixels", "/t", "REG_DWORD", "/f", "/d")
    wine.run(*scale, "144")
    _, output = wine.run(top / "python/python.exe", script, "ragdoll_maze", "--mute")
    wine.run(*scale, "96")
    answers = [json.loads(line[7:]) for line in output.splitlines() if line.startswith("ANSWER ")]
    expect("the window has no input method", answers[:1] == [0], output)
    window, screen = [80, 45, 1440, 810, False], [0, 0, 1600, 900, True]
    expect(
        "the window grows at 150%, fills the screen and goes back",
        answers[1:] == [window, screen, window],
        output,
    )


def check_making_and_teaching(wine: Wine, top: Path) -> None:
    dummy = top / "Play Drop Dummy.bat"
    for game, title in GAMES.items():
        check_drawing(wine, f"classroom-editor-{game}", top / f"Play {title}.bat", "--edit")
    result = wine.run(top / "python/python.exe", "-I", "-c", ASK_SOLVER, top)
    expect("the classroom's editor gets the solver's advice", result == (0, "good"), result)
    lesson = Path(shutil.make_archive(str(top / "leçon"), "zip", top / "drop_dummy/lessons/07-momentum"))
    check_drawing(wine, "classroom-lesson", dummy, wine.path(lesson))
    workbook = top / "données.xlsx"
    result = wine.script(dummy, "free-fall", "--headless", "--seconds=1", "--xlsx", workbook)
    expect("the classroom writes a workbook", result[0] == 0 and zipfile.is_zipfile(workbook), result)


def check_classroom(wine: Wine) -> None:
    with zipfile.ZipFile(ZIP) as archive:
        archive.extractall(wine.drive / "Clé USB (Ж)")
        alone = Path(archive.extract(f"{TOP}/Play Ramp Rally.bat", wine.drive / "in the zip"))
    check_failure(wine, "from inside the zip", "Extract All", alone)
    top = wine.drive / "Clé USB (Ж)" / TOP
    (top / "python/DLLs/_wmi.pyd").unlink()
    for game, title in GAMES.items():
        check_drawing(wine, f"classroom-{game}", top / f"Play {title}.bat")
    expect("the classroom sets nothing up", not list(wine.drive.glob("users/*/.cache/tumble-pack")), "it did")
    result = wine.run(top / "python/python.exe", "-c", READ_SOUND)
    expect("the classroom loads a .wav file into OpenAL", result == (0, "1.0"), result)
    result = wine.run(top / "python/python.exe", "-c", READ_MUSIC, top / "assets/music/hedge.ogg")
    expect("the classroom loads music", result == (0, "True"), result)
    check_drawing(wine, "classroom-mod", top / "Play Ragdoll Maze.bat", "garden", "--mod", "reskin")
    result = wine.run(top / "python/python.exe", "-I", "-c", USE_MENU, top)
    expect("the classroom starts the menu's processes", result == (0, ""), result)
    check_picture("classroom-level-picture", top / "level.jpg")
    check_picture("classroom-other-game", top / "other.png")
    result = wine.run(top / "python/python.exe", "-I", "-c", PROVE_HOLE, top)
    expect("the classroom proves a hole in a second process", result == (0, "[42, 5, 0]"), result)
    check_making_and_teaching(wine, top)
    table = wine.script(
        top / "Play Ragdoll Maze.bat", "classic", "--headless", "--bot", top / "ragdoll_maze/bots"
    )
    expect("the classroom ranks bots", table[0] == 0 and table[1].count("finished in") == 3, table)
    check_bot_limits(wine, "classroom", top, top / "Play Ragdoll Maze.bat")
    check_no_bot_is_left(wine, top)
    check_same_as_here(wine, top)
    check_drawing(wine, "classroom-links", top / "Play Drop Dummy.bat", "rope-bridge")
    check_window(wine, top)
    data = top / "données.csv"
    result = wine.script(top / "Play Drop Dummy.bat", "free-fall", "--headless", "--seconds=1", "--csv", data)
    expect("the classroom writes data", result[0] == 0 and len(data.read_bytes().splitlines()) == 121, result)
    old_driver = {"MESA_GL_VERSION_OVERRIDE": "1.4"}
    check_failure(
        wine, "an old OpenGL", "needs OpenGL", top / "Play Ramp Rally.bat", "--frames=1", **old_driver
    )

    dying = top / "dying.py"
    dying.write_text("import os; os._exit(-1073741515)")  # the code for a missing DLL
    check_failure(
        wine,
        "a Python that dies",
        "stopped with the code",
        top / "common/launch/find_python.bat",
        wine.path(dying),
    )

    copy = top.with_name("My game")
    result = wine.script(top / "Play Ramp Rally.bat", "--copy", copy)
    expect("the classroom makes a copy", result[0] == 0, result)
    check_drawing(wine, "classroom-copy", copy / "ramp_rally/Play on Windows.bat")


def check_scripts(wine: Wine) -> None:
    top = wine.drive / "Jeux d'été (Ж)"
    for name in ("assets", "common", *GAMES):
        shutil.copytree(PACK / name, top / name)
    for name in (LIBRARIES, UV):
        shutil.copy(PACK / name, top)
    scripts = {game: top / game / "Play on Windows.bat" for game in GAMES}
    golf = scripts["ramp_rally"]
    check_failure(wine, "no Python", "Install Python", golf)
    stub = wine.drive / "WindowsApps/python.bat"  # does what the Microsoft Store's stub does
    stub.parent.mkdir()
    stub.write_text("@echo Python was not found\r\n@exit /b 9009\r\n")
    check_failure(wine, "only the Store's stub", "Install Python", golf, WINEPATH=wine.path(stub.parent))
    stub.write_text("@exit /b -1610612730\r\n")  # a negative code, such as the Python install manager gives
    check_failure(wine, "a negative code", "has none", golf, WINEPATH=wine.path(stub.parent))

    # The Python from python.org has no msvcp140.dll, so PyBullet must get by with Panda3D's.
    for file in wine.python.rglob("msvcp140*.dll"):
        file.unlink()
    env = {"WINEPATH": f"{wine.path(wine.python)};{wine.path(wine.python / 'Library/bin')}"}
    with ThreadPoolExecutor() as pool:
        starts = list(pool.map(lambda script: wine.script(script, "--version", **env), scripts.values()))
    set_ups = sum("Setting up" in output for _, output in starts)
    expect("three first starts at once", set_ups == 1 and not any(status for status, _ in starts), starts)
    for game, script in scripts.items():
        check_drawing(wine, game, script, **env)
    check_bot_limits(wine, "scripts", top, scripts["ragdoll_maze"], **env)
    check_failure(wine, "a bad option", "unrecognized arguments", golf, "--nonsense", **env)


def check(work: Path, display: str) -> None:
    wine = Wine(work, display)
    try:
        _, temp = wine.run(
            wine.python / "python.exe", "-c", "import tempfile; print(ascii(tempfile.mktemp()))"
        )
        expect(f"the temp folder has non-ASCII letters: {temp}", "\\xeb" in temp, temp)
        check_classroom(wine)
        check_scripts(wine)
    finally:
        subprocess.run(["wineserver", "-k"], env=wine.env, check=False)  # only that of our own prefix


if __name__ == "__main__":
    if not ZIP.exists():
        sys.exit("Build the zip first: python3 .ci/classroom.py")
    PICTURES.mkdir(exist_ok=True)
    xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x900x24", "-nolisten", "tcp", "-noreset"]
    with tempfile.TemporaryDirectory() as folder, subprocess.Popen(xvfb, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            check(Path(folder), ":" + server.stdout.readline().decode().strip())
        finally:
            server.terminate()

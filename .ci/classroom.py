"""Builds dist/tumble-pack-classroom.zip: the games for 64-bit Windows, with nothing to install.

Run it on Linux, with micromamba on the PATH: python3 .ci/classroom.py
"""

import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from common.launch.classroom import MARKER_FILE, PYTHON_PATH_FILE
from common.launch.environment import prepare
from common.launch.pins import LIBRARIES, PACK, UV

PYTHON = "3.12"
ZIP = PACK / "dist" / "tumble-pack-classroom.zip"
TOP = "Tumble Pack"  # the one folder in the zip
GAMES = {"ramp_rally": "Ramp Rally", "ragdoll_maze": "Ragdoll Maze", "drop_dummy": "Drop Dummy"}

# The conda-forge packages whose files go in, and those files. Windows 10 and later have the rest.
INTERPRETER = {
    "python": "python.exe python3*.dll",
    "vc14_runtime": "vcruntime140.dll vcruntime140_1.dll msvcp140.dll",
    "libzlib": "zlib.dll",
    "libffi": "Library/bin/ffi-*.dll",
    "libexpat": "Library/bin/libexpat.dll",
    "libsqlite": "Library/bin/sqlite3.dll",
    "liblzma": "Library/bin/liblzma.dll",
    "bzip2": "Library/bin/libbz2.dll",
}
UNUSED_PYTHON = """
    DLLs/*.ico DLLs/*test* DLLs/xx* DLLs/_tkinter.* DLLs/_ssl.* DLLs/_hashlib.* DLLs/_msi.*
    Lib/site-packages Lib/test Lib/idlelib Lib/tkinter Lib/turtle* Lib/ensurepip Lib/venv Lib/lib2to3
"""
# Sound needs only OpenAL, as Panda3D reads .wav itself. Its MSVCP140 is older than the one beside Python.
UNUSED_LIBRARIES = """
    bin .lock deploy_libs panda3d_tools pandac pybullet_data pybullet_envs pybullet_examples pybullet_robots
    pybullet_utils numpy/**/tests numpy/**/*.lib numpy/**/*.pyi numpy/_core/include numpy/f2py PIL/_avif.*
    panda3d/av*.dll panda3d/sw*.dll panda3d/*ffmpeg* panda3d/*fmod* panda3d/*dx9* panda3d/cgD3D9.dll
    panda3d/*tinydisplay* panda3d/*ode.* panda3d/*vrpn* panda3d/*vision* panda3d/MSVCP140.dll panda3d/api-ms-*
"""
READ_ME = """\
Tumble Pack: three small 3D games, for 64-bit Windows 10 or later.

1. If this is still a zip file, right-click it and choose Extract All. A USB stick will do.
2. Double-click Play Ramp Rally, Play Ragdoll Maze or Play Drop Dummy.

Nothing is installed, and no network or administrator is needed. If Windows says
"Windows protected your PC", choose More info, and then Run anyway.

The games are plain Python, in ramp_rally, ragdoll_maze and drop_dummy. Change a file in
any text editor and play again. The manual is in docs, and the licences are in licences.
"""
INSIDE_PANDA3D = """
Panda3D's files also contain other people's libraries, whose licence texts its wheel does not carry.
Among them are OpenAL Soft (LGPL 2; its source is at openal-soft.org) and NVIDIA's Cg runtime.
"""


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def fetch_python(folder: Path, *options: str) -> Path:
    run("micromamba", "create", "-qy", "-p", folder, "-c", "conda-forge", *options, f"python={PYTHON}")
    return folder


def find(folder: Path, patterns: str) -> list[Path]:
    return [path for pattern in patterns.split() for path in folder.glob(pattern)]


def remove(folder: Path, patterns: str) -> None:
    for path in find(folder, patterns):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def precompile(compiler: Path, folder: Path, *options: str) -> None:
    """A USB stick is slow, or read-only, so Python should not have to compile anything there."""
    run(compiler, "-Wignore", "-m", "compileall", "-qf", "-j0", "-s", folder, *options, folder)


def add_interpreter(windows: Path, compiler: Path, python: Path) -> None:
    for name in ("DLLs", "Lib"):
        shutil.copytree(windows / name, python / name, ignore=shutil.ignore_patterns("__pycache__"))
    for patterns in INTERPRETER.values():
        for file in find(windows, patterns):
            shutil.copy(file, python)
    remove(python, UNUSED_PYTHON)
    # One file unzips and copies far faster than a thousand. Python looks for this one by itself.
    precompile(compiler, python / "Lib", "-b")
    remove(python / "Lib", "**/*.py")
    shutil.make_archive(str(python / f"python{PYTHON.replace('.', '')}"), "zip", python / "Lib")
    remove(python, "Lib")
    (python / MARKER_FILE).write_text(
        "This Python holds the games' libraries, so the play scripts set nothing up.\n"
    )


def add_libraries(compiler: Path, libraries: Path) -> None:
    uv = prepare(LIBRARIES, UV, needs_pybullet=False).with_name("uv")
    target = ("--python", compiler, "--python-platform", "x86_64-pc-windows-msvc", "--target", libraries)
    run(
        uv, "pip", "install", "-q", *target, "--require-hashes", "--only-binary=:all:", "-r", PACK / LIBRARIES
    )
    remove(libraries, UNUSED_LIBRARIES)
    precompile(compiler, libraries, "--invalidation-mode=unchecked-hash")  # zips do not keep exact times


def add_games(compiler: Path, top: Path) -> None:
    for name in ("assets", "common", "docs", *GAMES):
        shutil.copytree(PACK / name, top / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("common", *GAMES):
        precompile(compiler, top / name, "--invalidation-mode=checked-hash")  # so that edits count
    for file in find(PACK, f"*.md {LIBRARIES} {UV}"):
        shutil.copy(file, top)
    for game, title in GAMES.items():  # the game's own script, one folder further up
        script = (PACK / game / "Play on Windows.bat").read_bytes()
        script = script.replace(b"%~dp0..\\", b"%~dp0").replace(b"play.py", f"{game}\\play.py".encode())
        (top / f"Play {title}.bat").write_bytes(script)
    (top / PYTHON_PATH_FILE).write_text("python\n", newline="\r\n")
    (top / "Read me.txt").write_text(READ_ME, newline="\r\n")


def add_licences(windows: Path, libraries: Path, licences: Path) -> None:
    licences.mkdir()
    shutil.copy(PACK / "LICENSE", licences / "Tumble Pack.txt")
    shutil.copy(PACK / "assets/fonts/OFL.txt", licences / "Inter font.txt")
    shutil.copy(PACK / "assets/fonts/wqy-microhei-LICENSE.txt", licences / "WenQuanYi Micro Hei font.txt")
    listed = []
    for record in sorted(windows.glob("conda-meta/*.json")):
        package = json.loads(record.read_text("utf-8"))
        if package["name"] in INTERPRETER:
            listed.append(f"{package['name']} {package['version']}: {package['license']}")
            texts = Path(package["extracted_package_dir"], "info/licenses")
            if texts.exists():  # SQLite is in the public domain, and has none
                shutil.copytree(texts, licences / package["name"])
    for info in sorted(libraries.glob("*.dist-info")):
        listed.append(f"{info.stem.replace('-', ' ')}: see the folder {info.stem}")
        for file in find(info, "LICENSE* licenses/**/*"):
            if file.is_file():
                (licences / info.stem).mkdir(exist_ok=True)
                # Not in their deep folders, which could pass Windows's limit on the length of a path.
                shutil.copy(file, licences / info.stem / "-".join(file.relative_to(info).parts[-3:]))
        if not (licences / info.stem).exists():
            sys.exit(f"{info.name} has no licence file")
    (licences / "Contents.txt").write_text("\n".join([*listed, INSIDE_PANDA3D]), newline="\r\n")


def build(work: Path) -> None:
    top = work / TOP
    libraries = top / "python/Lib/site-packages"
    print("Fetching Python", flush=True)
    windows = fetch_python(work / "windows", "--platform", "win-64")
    compiler = fetch_python(work / "compiler") / "bin/python"  # the same version, but it runs here
    add_interpreter(windows, compiler, top / "python")
    print("Fetching the libraries", flush=True)
    add_libraries(compiler, libraries)
    add_games(compiler, top)
    add_licences(windows, libraries, top / "licences")

    files = sorted(path for path in top.rglob("*") if path.is_file())
    ZIP.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(ZIP, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in files:
            archive.write(file, file.relative_to(work))
    unzipped = sum(file.stat().st_size for file in files)
    print(f"{ZIP}: {ZIP.stat().st_size / 1e6:.1f} MB ({unzipped / 1e6:.0f} MB in {len(files)} files)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        build(Path(folder))

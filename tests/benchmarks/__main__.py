"""Prints each figure beside its target and its peer: python -m tests.benchmarks [SECTION ...] [--only WORD ...]

It needs Linux, xdotool, Chromium, npm and a display; `xvfb-run -s "-screen 0 1920x1080x24"` gives it one
with the software renderer. To add a section, write a function that calls report.row(), and put it in SECTIONS.
"""

import argparse
import os
import pkgutil
import tempfile

from common.window.engine import start_engine

SECTIONS = {
    "maze": "frames:beside_stock_ursina",
    "levels": "frames:every_level",
    "large": "frames:large_maze",
    "physics": "outside:physics",
    "ragdolls": "frames:fifty_ragdolls",
    "links": "frames:hundred_links",
    "start": "outside:start",
    "hitches": "hitches:worst_frames",
    "idle": "outside:idle",
    "memory": "frames:memory",
    "growth": "growth:ten_times_the_job",
    "lab": "lab:lab",
    "bots": "bots:bots",
    "editor": "editor:editor",
    "making": "making:ten_times_as_much",
    "saving": "making:saving",
}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=" ".join(SECTIONS))
    parser.add_argument(
        "--only", nargs="+", default=[], metavar="WORD", help="play only the levels with it in GAME/LEVEL"
    )
    options = parser.parse_args()
    names, os.environ["ONLY_LEVELS"] = options.sections or list(SECTIONS), " ".join(options.only)
    if unknown := set(names) - SECTIONS.keys():
        parser.error(f"no section {min(unknown)}: choose from {' '.join(SECTIONS)}")
    with tempfile.TemporaryDirectory() as home:
        # No saved settings, and a sound device that is real but silent.
        os.environ |= {"TUMBLE_PACK_HOME": home, "ALSOFT_DRIVERS": "null"}
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each start would compile the pack again
        start_engine(sound=False)
        frames = pkgutil.resolve_name("tests.benchmarks.frames")  # it needs the engine
        if not any(map(frames.chosen, frames.GAMES)):
            parser.error(f"no game or level has {' or '.join(options.only)} in its name")
        for name in names:
            section = pkgutil.resolve_name(f"tests.benchmarks.{SECTIONS[name]}")
            print(f"\n{name}: {section.__doc__}", flush=True)
            section()


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Run this file to play. The first time, it sets up what the game needs."""

import sys
import tempfile
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parent.parent)
    if not Path(sys.path[0], "common", "launch").is_dir():
        log = Path(tempfile.mkdtemp(), "tumble-pack.log")
        log.write_text(f"There is no common/launch in {sys.path[0]}", "utf-8")
        print("The rest of the pack is missing. Unzip the whole zip file, and play from the new folder.")
        print("The details are in", log)
        if sys.stdin.isatty() and not sys.argv[1:]:
            input("Press Enter to close.")
        sys.exit(1)
    from common.launch.start import play

    play("drop_dummy", needs_pybullet=True)

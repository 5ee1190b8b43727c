"""Marks the games' code and levels as the originals, and not as mods: python .ci/seal.py

Run it after a change to how golf or the maze plays: its rules, an entity or a level's map.
It rewrites their originals.txt.
"""

import pkgutil
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parent.parent)
    from common.storage.records import list_originals

    for game in ("ramp_rally", "ragdoll_maze"):
        info = pkgutil.resolve_name(f"{game}.__main__:INFO")
        (info.folder / "originals.txt").write_text(list_originals(info), "utf-8", newline="\n")

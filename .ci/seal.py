"""Marks the games' code and levels as the originals, and not as mods: python .ci/seal.py

Run it after a change to how golf or the maze plays: its rules, an entity or a level's map.
It rewrites their originals.txt, and the routes of the campaign's puzzle mazes.
"""

import pkgutil
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parent.parent)
    from common.storage.records import list_originals
    from ragdoll_maze.levels import route_file

    for game in ("ramp_rally", "ragdoll_maze"):
        info = pkgutil.resolve_name(f"{game}.__main__:INFO")
        (info.folder / "originals.txt").write_text(list_originals(info), "utf-8", newline="\n")
    mazes = [info.load(level, 0).maze for level in info.built_in_levels() if info.place_of(level)[1]]
    route_file.SHIPPED.write_text(route_file.shipped_text(mazes), "utf-8", newline="\n")

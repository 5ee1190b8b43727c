"""Uses mods in a test, with no window."""

import pkgutil
import sys
from contextlib import contextmanager
from pathlib import Path

from common.mods import layers
from common.mods.library import EXAMPLES, GAMES, Mod


def unload_games():
    return {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] in GAMES}


@contextmanager
def using(*mods):
    """Lay mods over the pack: each is a folder, a zip or an example's name.

    The games are imported afresh inside the `with`, so open levels with load(), and import any class there.
    """
    before = unload_games()
    layers.use(Mod(mod if isinstance(mod, Path) else EXAMPLES / mod).root for mod in mods)
    try:
        yield
    finally:
        layers.use([])
        unload_games()
        sys.modules.update(before)


def info_of(game):
    return pkgutil.resolve_name(f"{game}.__main__:INFO")


def load(game, level=None, seed=0):
    """The simulation of a level, given by its name or its path."""
    info = info_of(game)
    return info.load(info.find_level(level and str(level)), seed)


def write_mod(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder

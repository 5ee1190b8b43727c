"""Takes the pictures of the built-in levels for the menu: python .ci/level_pictures.py [GAME ...]"""

import pkgutil
import shutil
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from common.storage.level_pictures import Photographer, shipped_picture

for package in sys.argv[1:] or ("ramp_rally", "ragdoll_maze", "drop_dummy"):
    info, photographer = pkgutil.resolve_name(f"{package}.__main__:INFO"), Photographer(package)
    folder = shipped_picture(info.find_level(None)).parent
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for level in info.built_in_levels() + info.lesson_levels():
        if not (photographer.take(level, shipped_picture(level)) and shipped_picture(level).stat().st_size):
            sys.exit(f"{level}: no picture could be taken. On Linux, this needs a display.")
    photographer.close()

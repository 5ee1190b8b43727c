"""Reports on a game's window under Windows, for .ci/wine.py: python windows_report.py GAME"""

import ctypes
import json
import runpy
import sys
from pathlib import Path


def input_method(p):
    return ctypes.windll.imm32.ImmGetContext(p.base.win.getWindowHandle().getIntHandle())


def report(p, run, *_):
    run(2)
    print("ANSWER", input_method(p))
    for on in (False, True, False):
        p.display.set_fullscreen(on)
        for _ in range(10):
            p.base.step()
        now = p.base.win.getProperties()
        print("ANSWER", json.dumps([*now.origin, *now.size, now.undecorated]), flush=True)


if __name__ == "__main__":
    sys.argv = sys.argv[1:]
    # The classroom's Python does not look for modules beside a script.
    runpy.run_path(str(Path(__file__).with_name("probe.py")))["run_game"](report)

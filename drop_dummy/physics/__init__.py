"""The bridge to PyBullet. Nothing outside this folder imports it."""

import io
import re
import sys
import traceback

from common.launch.fatal_error import stop
from common.window.system.quiet_output import capture_output

output = io.StringIO()
try:
    with capture_output(output):
        import pybullet  # noqa: F401
except ImportError:
    stop(
        "Drop Dummy needs PyBullet, which is missing or will not load on this computer. "
        'See "PyBullet" in docs/install.md for how to get it. The other two games play without it.',
        traceback.format_exc(),
    )
sys.stderr.write(re.sub(r"pybullet build time.*\n", "", output.getvalue()))  # all but its start-up banner

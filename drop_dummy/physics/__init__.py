"""The bridge to PyBullet. Nothing outside this folder imports it."""

import io
import traceback

from common.chatter import caught_in
from common.launch.trouble import stop

try:
    with caught_in(io.StringIO()):  # the first import prints the day that it was built
        import pybullet  # noqa: F401
except ImportError:
    stop(
        "Drop Dummy needs PyBullet, which is missing or will not load on this computer. "
        'See "PyBullet" in docs/install.md for how to get it. The other two games play without it.',
        traceback.format_exc(),
    )

"""The system's OpenGL library, for the few calls that Panda3D does not offer."""

import ctypes
import functools
import sys

LIBRARIES = {"win32": "opengl32", "darwin": "/System/Library/Frameworks/OpenGL.framework/OpenGL"}
COLOR_BUFFER = 0x4000  # OpenGL's number for it


@functools.cache
def library() -> ctypes.CDLL | None:
    try:
        return ctypes.CDLL(LIBRARIES.get(sys.platform, "libGL.so.1"))
    except OSError:
        return None


def call(function: str, *arguments: int) -> int:
    """Call an OpenGL function by name. Where the library cannot be found, this does nothing and returns 0."""
    return getattr(library(), function)(*arguments) if library() else 0

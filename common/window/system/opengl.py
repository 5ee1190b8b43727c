"""The system's OpenGL library, for the few calls that Panda3D does not offer."""

import ctypes
import functools
import sys
from typing import Any

LIBRARIES = {"win32": "opengl32", "darwin": "/System/Library/Frameworks/OpenGL.framework/OpenGL"}
COLOR_BUFFER = 0x4000  # GL_COLOR_BUFFER_BIT
BGRA, BYTES = 0x80E1, 0x1401  # GL_BGRA and GL_UNSIGNED_BYTE: the pixels as graphics cards keep them


@functools.cache
def library() -> ctypes.CDLL | None:
    try:
        return ctypes.CDLL(LIBRARIES.get(sys.platform, "libGL.so.1"))
    except OSError:
        return None


def call(function: str, *arguments: object) -> int:
    """Call an OpenGL function by name. Where the library cannot be found, this does nothing and returns 0."""
    return getattr(library(), function)(*arguments) if library() else 0


def is_llvmpipe(window: Any) -> bool:
    """Whether a window is drawn by llvmpipe, the software renderer that Linux uses with no graphics card."""
    return "llvmpipe" in window.getGsg().getDriverRenderer()

"""Loads our shaders in the version of GLSL that the graphics driver supports.

macOS offers only OpenGL 2.1, so the files use the macros below, which work in GLSL 1.20 and in 1.50.
"""

from functools import cache
from typing import Any

from panda3d.core import BitMask32, CullBinManager, Shader
from ursina import application

from common.folders import asset

# Each camera draws only what has its bit. Ursina hides an unlit entity from bit 0, so that is the sun's.
SEEN_BY_SUN, SEEN_BY_CAMERA, SEEN_BY_CACHE = (BitMask32.bit(number) for number in range(3))

OLD_VERTEX = "#version 120\n#define IN attribute\n#define OUT varying\n"
OLD_FRAGMENT = """#version 120
#define IN varying
#define TEXTURE texture2D
#define SHADOW(map, at) shadow2D(map, at).r
#define PIXEL gl_FragColor
"""
NEW_VERTEX = "#version 150\n#define IN in\n#define OUT out\n"
NEW_FRAGMENT = """#version 150
#define IN in
#define TEXTURE texture
#define SHADOW texture
out vec4 PIXEL;
"""


@cache
def shader(name: str, *features: str) -> Shader:
    """The shader in assets/shaders/NAME.vert and NAME.frag, with each feature #defined."""
    card = application.base and application.base.win.getGsg()
    new = card and (card.getDriverShaderVersionMajor(), card.getDriverShaderVersionMinor()) >= (1, 50)
    defines = "".join(f"#define {feature}\n" for feature in features)
    files = ("gamma.glsl", f"{name}.vert", f"{name}.frag")
    gamma, vertex, fragment = (asset(f"shaders/{file}").read_text("utf-8") for file in files)
    vertex = asset("shaders/dark.glsl").read_text("utf-8") + vertex if "DARK" in features else vertex
    return Shader.make(
        Shader.SL_GLSL,
        (NEW_VERTEX if new else OLD_VERTEX) + defines + gamma + vertex,
        (NEW_FRAGMENT if new else OLD_FRAGMENT) + defines + gamma + fragment,
    )


@cache
def topmost_bin() -> str:
    """The name of a cull bin that is drawn after all the others, in the order of the scene graph."""
    CullBinManager.getGlobalPtr().addBin("topmost", CullBinManager.BT_unsorted, 100)
    return "topmost"


def live_input(array_type: Any) -> Any:
    """An array of one vector or matrix. A shader reads it in each frame, which is cheaper than a new input.

    It starts as zeros. Panda3D would leave whatever was in that memory, and a NaN turns things black.
    """
    array = array_type.emptyArray(1)
    array.setData(bytes(len(array.getData())))
    return array

"""Makes the picture and the model of the reskin example: python .ci/reskin_assets.py"""

# The engine is started before the other imports, or it would look for a sound device.
# ruff: noqa: E402

import itertools
import json
import random
import struct
import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

sys.path.insert(0, str(PACK := Path(__file__).resolve().parent.parent))

from common.window.engine import start_engine

start_engine(sound=False)

from common import theme
from common.kinematics import toward
from common.stage import Model, cylinder, lathe, sphere

ASSETS = PACK / "docs/examples/reskin/assets"
SIZE = 512  # pixels; the picture is drawn at this size, and then halved to smooth it
LEAVES, FLOWERS = 900, 5


def hedge(chance: random.Random) -> Image.Image:
    """Leaves, from dark to light, and then flowers. Each is drawn nine times, so that the picture tiles."""
    picture = Image.new("RGB", (SIZE, SIZE), "#0f3a1e")
    draw = ImageDraw.Draw(picture)
    for number in range(LEAVES + FLOWERS):
        x, y, angle = chance.uniform(0, SIZE), chance.uniform(0, SIZE), chance.uniform(0, 360)
        green = theme.mix("#17592b", "#6fd45a", number / LEAVES * chance.uniform(0.5, 0.98))
        outline = [toward(angle + turn) * reach for turn, reach in ((0, 30), (55, 16), (125, 16))]
        for across, down in itertools.product((x - SIZE, x, x + SIZE), (y - SIZE, y, y + SIZE)):
            if number < LEAVES:
                corners = [(across + side * at.x, down + side * at.z) for side in (1, -1) for at in outline]
                draw.polygon(corners, green, "#124524")
                continue
            for petal in (toward(angle + turn) * 12 for turn in range(0, 360, 72)):
                draw.circle((across + petal.x, down + petal.z), 9, "#ffd9ec")
            draw.circle((across, down), 6, theme.GOLD)
    return picture.reduce(2).quantize(64)


def tree(chance: random.Random) -> Model:
    """An orange tree in a pot."""
    pot = lathe(
        [(0.5, 0), (0.66, 1.05), (0.78, 1.05), (0.78, 1.3), (0.62, 1.3), (0.6, 1.2), (0, 1.2)], sides=12
    )
    parts = [pot.painted("#d9794a"), cylinder(0.58, 0.04, sides=12).moved(y=1.2).painted("#4a2f20")]
    parts += [cylinder(0.11, 1.2, sides=6).moved(y=1.2).painted("#7a5234")]
    parts += [sphere(0.62, 8).moved(y=2.85).painted("#63d15a")]
    for turn in range(0, 360, 60):
        green = theme.mix("#2f9e44", "#58c653", chance.random())
        parts += [sphere(0.46, 8).moved(y=2.45, z=0.46).turned(y=turn).painted(green)]
        height, out = (3.1, 0.56) if turn % 120 else (2.72, 0.8)
        parts += [sphere(0.13, 6).moved(y=height, z=out).turned(y=turn + 10).painted(theme.ORANGE)]
    return Model.joined(parts)


def glb(model: Model) -> bytes:
    """A model as a binary glTF file, which is right-handed and has its colours in linear light."""
    points, normals = (np.float32(rows * (1, 1, -1)) for rows in (model.points, model.normals))
    arrays = [points, normals, np.float32(model.colors[:, :3] ** 2.2), np.uint32(model.triangles.ravel())]
    starts = itertools.accumulate((array.nbytes for array in arrays), initial=0)
    views = [
        {"buffer": 0, "byteOffset": at, "byteLength": a.nbytes} for a, at in zip(arrays, starts, strict=False)
    ]
    accessors = [
        {"bufferView": n, "count": len(points), "componentType": 5126, "type": "VEC3"} for n in range(4)
    ]
    accessors[0] |= {"min": points.min(0).tolist(), "max": points.max(0).tolist()}
    accessors[3] |= {"count": len(arrays[3]), "componentType": 5125, "type": "SCALAR"}
    data = b"".join(array.tobytes() for array in arrays)
    contents = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [
            {"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1, "COLOR_0": 2}, "indices": 3}]}
        ],
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{"byteLength": len(data)}],
    }
    text = json.dumps(contents).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN") + data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


hedge(random.Random(1)).save(ASSETS / "hedge.png", optimize=True)
(ASSETS / "orange_tree.glb").write_bytes(glb(tree(random.Random(1))))

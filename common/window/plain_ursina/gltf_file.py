"""Reads a .glb or .gltf model, in its resting pose: shapes, colours, colour textures and glow."""

import contextlib
import io
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np
from gltf._converter import Converter, GltfSettings
from gltf.parseutils import parse_gltf_file
from panda3d.core import (
    AlphaTestAttrib,
    CullFaceAttrib,
    Geom,
    GeomTriangles,
    MaterialAttrib,
    NodePath,
    RenderState,
    TexMatrixAttrib,
    Texture,
    TextureAttrib,
    TransparencyAttrib,
)

from common.window.plain_ursina.assets import ASSETS, AssetError, picture
from common.window.plain_ursina.meshes import ALPHA, GAMMA, NORMAL, POINT, RGB, UV, add_part, rows_of

MIRROR = np.diag([1.0, 1, -1, 1])  # the file is right-handed and Ursina is left-handed
COMPRESSIONS = ("draco", "meshopt", "basisu", "quantization", "webp")


class Reader(Converter):
    def calculate_tangents(self, geom: Geom) -> None:
        """Tangents are slow to work out, and are only for normal maps, which the stage does not draw."""

    def calculate_normals(self, geom: Geom) -> None:
        """add_part() does this, and faster."""

    def load_texture(self, number: int, texture: dict[str, Any], contents: dict[str, Any]) -> None:
        name = contents["images"][texture["source"]].get("uri", "data:")
        if name.startswith("data:"):
            super().load_texture(number, texture, contents)
        else:
            model = Path(self.filepath.toOsSpecific())
            self.textures[number] = picture(ASSETS.needed_by(model, unquote(name)))[0]


def read_gltf(file: Path) -> NodePath:
    contents = parse_gltf_file(file)
    if any(word in name for name in contents.get("extensionsRequired", ()) for word in COMPRESSIONS):
        raise AssetError(f"{file.name} is compressed. Export it again without compression.")
    for buffer in contents.get("buffers", ()):
        if buffer.get("uri", "").endswith(".bin"):
            buffer["uri"] = str(ASSETS.needed_by(file, unquote(buffer["uri"])))
    reader = Reader(str(file), GltfSettings(skip_axis_conversion=True, no_srgb=True, skip_animations=True))
    with contextlib.redirect_stdout(io.StringIO()):  # it warns of harmless things
        reader.update(contents)
    for skeleton in reader.active_scene.findAllMatches("**/+Character"):
        skeleton.node().forceUpdate()
    model = NodePath(file.name)
    for mesh in reader.active_scene.findAllMatches("**/+GeomNode"):
        matrix = np.array(mesh.getNetTransform().getMat()) @ MIRROR
        for geom, state in zip(mesh.node().getGeoms(), mesh.node().getGeomStates(), strict=True):
            if geom.getPrimitiveType() == Geom.PT_polygons and abs(np.linalg.det(matrix)) > 0:
                add_primitive(model, geom, state, matrix)
    return model


def add_primitive(model: NodePath, geom: Geom, state: RenderState, matrix: Any) -> None:
    textures = state.getAttribDef(TextureAttrib.class_slot)
    material = state.getAttrib(MaterialAttrib).material
    stages = {stage.name: stage for stage in textures.getOnStages()}
    stage = stages.get("Base Color")
    if not isinstance(geom.getPrimitive(0), GeomTriangles):  # the library leaves a strip or a fan unfinished
        geom = geom.makeCopy()
        geom.modifyPrimitive(0).closePrimitive()
    rows = rows_of(geom, stage.texcoord_name.name if stage else "texcoord.0")
    rows[:, POINT] = rows[:, POINT] @ matrix[:3, :3] + matrix[3, :3]
    rows[:, NORMAL] = rows[:, NORMAL] @ np.linalg.inv(matrix[:3, :3]).T
    if np.linalg.det(matrix) > 0:  # mirrored in the file too, which turns the triangles inside out
        rows = rows[::-1].copy()
    *color, alpha = material.getBaseColor() if material.hasBaseColor() else (1, 1, 1, 1)
    emission = np.array(material.getEmission())[:3]
    if "Emissive" in stages:  # a picture says which parts glow, and the stage cannot draw that
        emission = np.zeros(3)
    rows[:, RGB] = np.maximum(rows[:, RGB] * color, emission) ** (1 / GAMMA)
    blended, cut_out = state.hasAttrib(TransparencyAttrib), state.hasAttrib(AlphaTestAttrib)
    rows[:, ALPHA] = rows[:, ALPHA] * alpha if blended else 1
    if stage:
        moved = np.array(state.getAttribDef(TexMatrixAttrib.class_slot).getMat(stage))
        rows[:, UV] = rows[:, UV] @ moved[:2, :2] + moved[3, :2]

    part = add_part(model, rows)
    if stage:
        texture: Texture = textures.getOnTexture(stage)
        part.setTexture(texture)
    if blended or cut_out:
        part.setTransparency(TransparencyAttrib.M_dual if blended else TransparencyAttrib.M_binary)
    if state.hasAttrib(CullFaceAttrib):
        part.setTwoSided(True)
    if emission.any():
        part.setShaderInput("glow", float(emission.max()))

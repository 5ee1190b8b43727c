"""Reads an .obj model, with the colours and pictures of its .mtl file. Ursina's reader drops the pictures."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from panda3d.core import NodePath, Texture, TransparencyAttrib, Triangulator3

from common.window.plain_ursina.assets import ASSETS, picture
from common.window.plain_ursina.meshes import ALPHA, GAMMA, RGB, add_part

MAP_OPTIONS = re.compile(r"^(-[a-z]+( +(-?[\d.]+|on|off))+ +)*")  # such as "-s 1 1 1" before a picture's name

Material = dict[str, str]  # its lines, by their first word


def lines_of(file: Path) -> Iterator[tuple[str, str]]:
    """The first word of each line, and the rest."""
    for line in file.read_text("utf-8-sig", "replace").splitlines():
        word, *rest = line.split(None, 1) or [""]
        yield word, "".join(rest).strip()


def read_materials(file: Path) -> dict[str, Material]:
    materials: dict[str, Material] = {}
    material, by_blender = {}, {}  # type: Material, Material
    for word, rest in lines_of(file):
        if word == "newmtl":
            material = materials[rest] = by_blender.copy()
        elif word == "#" and rest.startswith("Blender"):
            by_blender = {
                "linear": "yes"
            }  # it writes linear light, where other programs write screen colours
        else:
            material[word.lower()] = rest
    return materials


def triangles_of(corners: list[list[float]]) -> list[list[float]]:
    """Cut a face into triangles. It may be concave."""
    if len(corners) == 3:
        return corners
    cutter = Triangulator3()
    for corner in corners:
        cutter.addPolygonVertex(cutter.addVertex(*corner[:3]))
    cutter.triangulate()
    ends = (cutter.getTriangleV0, cutter.getTriangleV1, cutter.getTriangleV2)
    return [corners[end(number)] for number in range(cutter.getNumTriangles()) for end in ends]


def read_obj(file: Path) -> NodePath:
    # The file counts from 1. Item 0 of each list stands in for what a corner leaves out.
    lists: dict[str, list[list[float]]] = {"v": [[]], "vt": [[0, 0]], "vn": [[0, 0, 0]]}
    materials: dict[str, Material] = {}
    faces: dict[str, list[list[float]]] = defaultdict(list)  # by material
    using = ""
    for word, rest in lines_of(file):
        if word in lists:
            lists[word].append([float(number) for number in rest.split()])
        elif word == "mtllib":
            materials |= read_materials(ASSETS.needed_by(file, rest))
        elif word == "usemtl":
            using = rest
        elif word == "f":
            corners = []
            for corner in rest.split():
                numbers = [int(number or 0) for number in f"{corner}//".split("/")]
                point, uv, normal = (items[n] for items, n in zip(lists.values(), numbers, strict=False))
                color = point[3:6] if len(point) >= 6 else (1, 1, 1)
                corners.append([*point[:3], *normal, *color, 1, *uv[:2]])
            faces[using] += triangles_of(corners)

    model = NodePath(file.name)
    for name, corners in faces.items():
        rows, material = np.array(corners, float), materials.get(name, {})
        rows[:, [0, 3]] *= -1  # the file is right-handed and Ursina is left-handed
        rows[:, ALPHA] = alpha = float(material.get("d", 1))
        if "kd" in material and "map_kd" not in material:
            rows[:, RGB] *= np.array(material["kd"].split()[:3], float) ** (
                1 / GAMMA if "linear" in material else 1
            )
        part = add_part(model, rows)
        if "map_kd" in material:
            part.setTexture(picture(ASSETS.needed_by(file, MAP_OPTIONS.sub("", material["map_kd"])))[0])
        if alpha < 1 or (part.hasTexture() and part.getTexture().getFormat() == Texture.F_rgba):
            part.setTransparency(TransparencyAttrib.M_dual)
    return model

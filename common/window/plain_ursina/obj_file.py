"""Reads an .obj model, with the colours and pictures of its .mtl file. Ursina's reader drops the pictures."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
from panda3d.core import NodePath, Texture, TransparencyAttrib

from common.window.plain_ursina.assets import ASSETS, AssetError, picture
from common.window.plain_ursina.meshes import ALPHA, GAMMA, NORMAL, POINT, RGB, add_part

MAP_OPTIONS = re.compile(r"^(-[a-z]+( +(-?[\d.]+|on|off))+ +)*")  # such as "-s 1 1 1" before a picture's name

Row = list[float]
Material = dict[str, str]  # its lines, by their first word: kd is colour, map_kd a picture, d opacity


def lines_of(file: Path) -> Iterator[tuple[str, str]]:
    """The first word of each line, and the rest."""
    for line in file.read_text("utf-8-sig", "replace").splitlines():
        word, *rest = line.split(None, 1) or [""]
        yield word, "".join(rest).strip()


def read_materials(file: Path) -> dict[str, Material]:
    materials: dict[str, Material] = {}
    material: Material = {}
    is_by_blender = False  # it writes linear light, where other programs write screen colours
    for word, rest in lines_of(file):
        if word == "newmtl":
            material = {"linear": "yes"} if is_by_blender else {}
            materials[rest] = material
        elif word == "#" and rest.startswith("Blender"):
            is_by_blender = True
        else:
            material[word.lower()] = rest
    return materials


def turn(a: Row, b: Row, c: Row, axis: int) -> float:
    """Twice a triangle's area, seen along an axis. It is negative if the corners go clockwise."""
    x, y = (axis + 1) % 3, (axis + 2) % 3
    return (b[x] - a[x]) * (c[y] - a[y]) - (b[y] - a[y]) * (c[x] - a[x])


def triangles_of(face: list[Row]) -> list[Row]:
    """Cut a face, which may be concave, into triangles by ear clipping. Panda3D's Triangulator can hang."""
    if len(face) == 3:
        return face
    areas = [sum(turn(face[0], b, c, axis) for b, c in pairwise(face[1:])) for axis in range(3)]
    axis = areas.index(max(areas, key=abs))

    def is_ear(number: int) -> bool:
        a, b, c = face[number - 2], face[number - 1], face[number]
        others = (at for at in face if at[:3] not in (a[:3], b[:3], c[:3]))
        edges = (a, b), (b, c), (c, a)
        inside = (all(turn(p, q, at, axis) * areas[axis] >= 0 for p, q in edges) for at in others)
        return turn(a, b, c, axis) * areas[axis] > 0 and not any(inside)

    triangles = []
    while len(face) > 2:
        ear = next(filter(is_ear, range(len(face))), 0)
        triangles += [face[ear - 2], face[ear - 1], face[ear]]
        del face[ear - 1]
    return triangles


def read_corner(text: str, lists: dict[str, list[Row]]) -> Row:
    """A row as in meshes.py, from text such as "7/2/3": the numbers of a point, a uv and a normal."""
    v, vt, vn, *_ = (int(number or 0) for number in f"{text}//".split("/"))
    point, uv, normal = lists["v"][v], lists["vt"][vt], lists["vn"][vn]
    color = point[3:6] if len(point) >= 6 else (1, 1, 1)
    return [*point[:3], *normal, *color, 1, *uv[:2]]


def add_faces(model: NodePath, corners: list[Row], material: Material, file: Path) -> None:
    """Add the triangles of one material to a model."""
    rows = np.array(corners, float)
    rows[:, [POINT.start, NORMAL.start]] *= -1  # x, since the file is right-handed and Ursina is left-handed
    alpha = float(material.get("d", 1))
    rows[:, ALPHA] = alpha
    if "kd" in material and "map_kd" not in material:
        power = 1 / GAMMA if "linear" in material else 1
        rows[:, RGB] *= np.array(material["kd"].split()[:3], float) ** power
    part = add_part(model, rows)
    if "map_kd" in material:
        texture, _ = picture(ASSETS.needed_by(file, MAP_OPTIONS.sub("", material["map_kd"])))
        part.setTexture(texture)
    if alpha < 1 or (part.hasTexture() and part.getTexture().getFormat() == Texture.F_rgba):
        part.setTransparency(TransparencyAttrib.M_dual)


def read_obj(file: Path) -> NodePath:
    # The file counts from 1. Item 0 of each list stands in for what a corner leaves out.
    lists: dict[str, list[Row]] = {"v": [[]], "vt": [[0, 0]], "vn": [[0, 0, 0]]}
    materials: dict[str, Material] = {}
    faces: dict[str, list[Row]] = defaultdict(list)  # by material
    using = ""
    for word, rest in lines_of(file):
        if word in lists:
            lists[word].append([float(number) for number in rest.split()])
        elif word == "mtllib":
            try:
                materials |= read_materials(ASSETS.needed_by(file, rest))
            except AssetError as error:  # it may be meant to take its colour from texture= or color=
                ASSETS.notify(str(error))
        elif word == "usemtl":
            using = rest
        elif word == "f":
            faces[using] += triangles_of([read_corner(corner, lists) for corner in rest.split()])

    model = NodePath(file.name)
    for name, corners in faces.items():
        add_faces(model, corners, materials.get(name, {}), file)
    return model

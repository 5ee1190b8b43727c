"""Loads models and pictures by name, in place of Ursina's load_model() and load_texture().

Those search only one folder, write caches into it, and run any .ursinamesh file in it as code.
"""

import ast
import pkgutil
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from panda3d.core import NodePath, SamplerState
from ursina import Mesh, Texture, Vec3

from common.window.plain_ursina.assets import ASSETS, AssetError, picture

# These are named, and not imported, because a game with no models starts faster without them.
READERS = {".obj": "obj_file:read_obj", ".glb": "gltf_file:read_gltf", ".gltf": "gltf_file:read_gltf"}


def built_in_mesh(file: Path) -> Mesh:
    """One of Ursina's own models. Its file is a call of Mesh(), which is read here as plain data."""
    call: Any = ast.parse(file.read_text("utf-8").strip(), mode="eval").body
    options = {word.arg: ast.literal_eval(word.value) for word in call.keywords}
    options["vertices"] = [Vec3(*vertex) for vertex in options["vertices"]]
    if len(options.get("uvs") or ()) != len(options["vertices"]):  # as in Ursina 7's arrow
        options["uvs"] = None
    return Mesh(**options)


@cache
def read_model(file: Path) -> NodePath:
    if file.suffix == ".ursinamesh":  # one of Ursina's own, since find() gives no other
        return built_in_mesh(file)
    try:
        with np.errstate(invalid="raise"):
            model = pkgutil.resolve_name(f"{__package__}.{READERS[file.suffix.lower()]}")(file)
    except AssetError:
        raise
    except Exception as error:  # a damaged file can cause any
        raise AssetError(f"{file.name} cannot be read as a model ({error!r}). Export it again.") from None
    if not model.getNumChildren():
        raise AssetError(f"{file.name} has no faces in it. Select the object, and export it again.")
    return model


def load_model(name: str | Path, *_: object, use_deepcopy: bool = False, **__: object) -> NodePath:
    file = ASSETS.find(name.name if isinstance(name, Path) else name, "model")
    if use_deepcopy and file.suffix == ".ursinamesh":  # a Mesh, whose vertices can be changed
        return built_in_mesh(file)
    return NodePath(read_model(file).node().copySubgraph())


def load_texture(name: str | Path, *_: object, filtering: Any = "default", **__: object) -> Texture:
    file = ASSETS.find(name.name if isinstance(name, Path) else name, "picture")
    shared, image = picture(file)
    texture = Texture(shared, filtering)
    texture.path, texture._cached_image = file, image
    shared.minfilter = SamplerState.FT_linear_mipmap_linear  # Ursina has just turned mipmaps off
    return texture


def forget_files() -> None:
    """Read each file again when it is next asked for."""
    ASSETS.found.clear()
    read_model.cache_clear()
    picture.cache_clear()

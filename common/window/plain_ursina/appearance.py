"""Replacements for Ursina's setters, so that a mod's Entity is lit, shadowed and textured as ours are.

Each takes Ursina's own function as its first argument, `original`. patches.py puts them in place.
"""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from panda3d.core import DynamicTextFont, Filename, NodePath, Texture, TransparencyAttrib
from ursina import Color, Entity, Mesh, Text

from common.colors import rgba
from common.window.plain_ursina.assets import ASSETS
from common.window.plain_ursina.meshes import fill_in
from common.window.shaders import SEEN_BY_SUN, shader

Original = Callable[..., Any]

# Ursina's shaders that the stage stands in for. They would not match its light, and none runs on a Mac.
USUAL_SHADERS = ("unlit", "unlit_with_fog", "lit_with_shadows", "basic_lighting", "colored_lights")


def set_model(original: Original, entity: Entity, model: Any) -> None:
    """Accept the pack's Model too."""
    entity._made_of = model
    original(entity, model.to_node() if hasattr(model, "to_node") else model)
    entity.repaint()


def set_texture(original: Original, entity: Entity, texture: Any) -> None:
    """Show a texture on a model that does not say where it goes, too."""
    original(entity, texture)
    if texture and entity.model:
        fill_in(entity.model, "texcoord")
    entity.repaint()


def set_color(original: Original, entity: Entity, color: Any) -> None:
    """Accept every form of colour that the pack does."""
    original(entity, Color(*rgba(color)))
    entity.repaint()


def repaint(entity: Entity) -> None:
    """Ursina draws each model twice, in case it is see-through. Do that only when it is."""
    if entity.model and not isinstance(entity._made_of, NodePath):  # a Mesh may have see-through corners
        holes = entity.model.hasTexture() and entity.model.getTexture().getFormat() != Texture.F_rgb
        see_through = holes or entity.color[3] < 1
        entity.model.setTransparency(TransparencyAttrib.M_dual if see_through else TransparencyAttrib.M_none)


def set_unlit(original: Original, entity: Entity, unlit: bool) -> None:
    """Tell the stage's shader."""
    original(entity, unlit)
    entity.setShaderInput("unlit", float(unlit))
    entity.repaint()


def set_shader(original: Original, entity: Entity, wanted: Any) -> None:
    """Leave the usual shading to the stage. A shader of any other kind is used as it is."""
    name = wanted if isinstance(wanted, str) else getattr(wanted, "path", Path()).stem
    name = name.removesuffix("_shader")
    if wanted is not None and name not in USUAL_SHADERS:
        original(entity, wanted)
        return
    entity._shader = None
    entity.clearShader()
    was_unlit = vars(entity).get("_shader_name") == "unlit"
    if name == "unlit" or was_unlit:
        entity.unlit = name == "unlit"
        entity._shader_name = name


def generate_mesh(original: Original, mesh: Mesh) -> None:
    """Light needs normals, which Cone, Cylinder and most hand-made meshes lack."""
    original(mesh)
    fill_in(mesh, "normal")


def add_letters(original: Original, sign: Text, *arguments: Any, **options: Any) -> Any:
    """Draw letters with our shader. Ursina 8's needs more than OpenGL 2.1, and the stage's would be dark."""
    letters = original(sign, *arguments, **options)
    sign.text_node_path.setShader(shader("flat", "TEXT"))
    sign.text_node_path.hide(SEEN_BY_SUN)
    return letters


@lru_cache(32)
def load_font(file: Path, saved_at: float, resolution: float) -> DynamicTextFont:
    """`saved_at` makes the cache notice a changed file."""
    font = DynamicTextFont(Filename.fromOsSpecific(str(file)))
    if not font.isValid():
        raise ValueError(f"{file.name} is not a font")
    font.setPixelsPerUnit(resolution)
    return font


def set_font(original: Original, text: Text, name: str) -> None:
    """Look in the mods too. Ursina's own setter clears the font for each Text, which leaks a texture."""
    text._font_file = ASSETS.find(name, "font")
    text.resolution = text.resolution if "_font" in vars(text) else Text.default_resolution


def set_resolution(original: Original, text: Text, resolution: float) -> None:
    """A font that is in use cannot change its resolution, so each resolution has a font of its own."""
    text._font = load_font(text._font_file, text._font_file.stat().st_mtime, resolution)
    text._font.setLineHeight(text.line_height)
    if text.text:
        text.text = text.raw_text

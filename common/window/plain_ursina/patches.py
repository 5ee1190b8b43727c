"""The changes to Ursina's classes that mods need, each with its reason. patch_ursina() makes them all.

A replacement takes Ursina's own function or setter as its first argument, `original`.
"""

import builtins
import sys
import time
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import ursina
from panda3d.core import AudioManager, Filename, FontPool, NodePath, Texture, TransparencyAttrib, getModelPath
from ursina import Audio, Color, Entity, Mesh, Sequence, Text, application, camera, mouse, scene, window

from common.colors import rgba
from common.simulation import STEP, in_trial
from common.window.plain_ursina import loading
from common.window.plain_ursina.assets import ASSETS, Layers, sound
from common.window.plain_ursina.lifetimes import Maker, current_maker, note_maker, unseen
from common.window.plain_ursina.meshes import fill_in
from common.window.shaders import SEEN_BY_SUN, shader

Original = Callable[..., Any]

# Ursina's shaders that the stage stands in for. They would not match its light, and none runs on a Mac.
USUAL_SHADERS = ("unlit", "unlit_with_fog", "lit_with_shadows", "basic_lighting", "colored_lights")


class Nothing:
    """Stands in for a part of Ursina that is not there. It accepts anything, and does nothing."""

    def __getattr__(self, name: str) -> "Nothing":
        return self

    def __call__(self, *arguments: object, **options: object) -> "Nothing":
        return self

    def __bool__(self) -> bool:
        return False

    def __iter__(self) -> Iterator[None]:
        return iter(())


# How things look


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
    name = (wanted if isinstance(wanted, str) else getattr(wanted, "path", Path()).stem).removesuffix(
        "_shader"
    )
    if wanted is not None and name not in USUAL_SHADERS:
        return original(entity, wanted)
    entity._shader = None
    entity.clearShader()
    if "unlit" in (name, vars(entity).get("_shader_name")):
        entity.unlit, entity._shader_name = name == "unlit", name
    return None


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


def set_font(original: Original, text: Text, name: str) -> None:
    """Look in the mods too."""
    file = ASSETS.find(name, "font")
    if (folder := Filename.fromOsSpecific(str(file.parent))) not in getModelPath().getDirectories():
        getModelPath().prependDirectory(folder)
    original(text, file.name)


# How things sound


def set_clip(original: Original, audio: Audio, clip: Any) -> None:
    """Look in the mods, and play through the manager that has the game's volume."""
    if clip and isinstance(clip, str | Path):
        audio.name = getattr(clip, "name", clip)
        manager = application.base and application.base.sfxManagerList[0]
        clip = sound(manager or AudioManager.createAudioManager(), ASSETS.find(audio.name, "sound"))
    original(audio, clip or None)


# How long things last


def make_entity(original: Original, kind: type, *arguments: Any, **options: Any) -> Entity:
    """Note who made an entity, so that it goes at the right time. One made in a trial is never shown."""
    entity = original(kind, *arguments, **options)
    note_maker(entity)
    if entity.add_to_scene_entities:  # the game's own entities are not in that list
        entity.setTag("shadow", "cut out")
        Entity.__setattr__ = set_unless_in_trial  # only now, because it slows every entity a little
    entity._shown = not unseen()
    if not entity._shown:
        for holder in (scene.entities, getattr(entity.parent, "_children", [])):
            if holder and holder[-1] is entity:
                holder.pop()
        scene.collidables.discard(entity)
        entity.clearPythonTag("Entity")  # a cycle that the garbage collector cannot see
        entity.reparentTo(NodePath("nowhere"))
    return entity


def set_unless_in_trial(entity: Entity, name: str, value: Any) -> None:
    """A trial cannot change an entity that is on show, as `sign.text = "1 coin"` would, or show its own."""
    made = in_trial() and "_shown" in vars(entity)
    if not (made and (entity._shown or name.endswith("parent"))):
        NodePath.__setattr__(entity, name, value)


def unless_unseen(original: Original, thing: Any, *arguments: Any, **options: Any) -> Any:
    return None if unseen() else original(thing, *arguments, **options)


def make_timer(original: Original, timer: Sequence, *arguments: Any, **options: Any) -> None:
    """invoke() and animate() make a Sequence, which lasts as an entity would."""
    original(timer, *arguments, **options)
    note_maker(timer)
    if unseen():
        application.sequences.pop()


def destroy(original: Original, entity: Entity, force_destroy: bool = False) -> None:
    """Take the children too, which Ursina 8 leaves running, and cut timers short, which Ursina 7 finishes."""
    if in_trial() or entity.isEmpty() or entity is camera or (entity.eternal and not force_destroy):
        return
    for child in (*entity.children, *entity.loose_children, *vars(entity).pop("_belongings", ())):
        destroy(original, child, force_destroy)
    while entity.animations:
        entity.animations.pop().kill()
    if mouse.hovered_entity is entity:
        mouse.hovered_entity = None
    entity.ignore = True
    try:
        original(entity, force_destroy)
    except Exception:  # a broken entity, or a mistake in on_destroy(), must not stop the next level opening
        if current_maker() != Maker.SCREEN or not entity.add_to_scene_entities:
            raise
        scene.entities[:] = [other for other in scene.entities if other is not entity]
        scene.collidables.discard(entity)
        entity.removeNode()


# Putting them in place


def wrap_setter(kind: type, name: str, replacement: Original) -> None:
    old = getattr(kind, name)
    setattr(kind, name, old.setter(partial(replacement, old.fset)))


def wrap_method(kind: type, name: str, replacement: Original) -> None:
    original = getattr(kind, name)
    setattr(kind, name, lambda *arguments, **options: replacement(original, *arguments, **options))


def replace_function(original: Original, replacement: Original) -> None:
    """Replace a function in each of Ursina's modules that has imported it."""
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] == "ursina" and getattr(module, original.__name__, None) is original:
            setattr(module, original.__name__, replacement)


@cache  # so that it runs once
def patch_ursina() -> None:
    wrap_setter(Entity, "model", set_model)
    wrap_setter(Entity, "texture", set_texture)
    wrap_setter(Entity, "color", set_color)
    wrap_setter(Entity, "unlit", set_unlit)
    wrap_setter(Entity, "shader", set_shader)
    wrap_setter(Text, "color", set_color)
    wrap_setter(Text, "font", set_font)
    wrap_setter(Audio, "clip", set_clip)
    wrap_method(Text, "create_text_section", add_letters)
    wrap_method(Mesh, "generate", generate_mesh)
    wrap_method(type(Entity), "__call__", make_entity)
    wrap_method(Sequence, "__init__", make_timer)
    for name in ("start", "pause", "resume", "finish", "kill"):
        wrap_method(Sequence, name, unless_unseen)
    for name in ("play", "pause", "resume", "stop"):
        wrap_method(Audio, name, unless_unseen)
    Entity.repaint, Entity.default_shader = repaint, None
    camera.ui.clearShader()  # it was made with Ursina 8's default shader, which its children would inherit

    original = sys.modules[ursina.destroy.__module__]._destroy
    replace_function(original, partial(destroy, original))
    animation: Any = sys.modules[ursina.Animation.__module__]
    may_find_nothing = animation.load_texture
    replace_function(ursina.load_model, loading.load_model)
    replace_function(ursina.load_texture, loading.load_texture)
    animation.load_texture = may_find_nothing  # it tries the name, and then looks for numbered pictures
    application.asset_folder = Layers(application.asset_folder)

    # The game has made the application, so a tutorial's `app = Ursina()` and `app.run()` have nothing to do.
    ursina.Ursina = Nothing()
    # Ursina's frame counter, exit button and debugging keys. Tutorials often turn them off.
    type(window).make_editor_gui = Nothing()
    for name in ("fps_counter", "entity_counter", "collider_counter", "exit_button", "cog_button"):
        setattr(window, name, Nothing())
    # Ursina uses these names, which Panda3D makes only with a window.
    vars(builtins).update(
        base=Nothing(), render=NodePath("nowhere"), loader=SimpleNamespace(loadFont=FontPool.loadFont)
    )
    ursina.entity._warn_if_ursina_not_instantiated = False
    time.dt = STEP  # type: ignore[attr-defined]

"""Ursina Entities for the stage. They take `parent`, `position`, `color` and the rest as any Entity does."""

from collections.abc import Sequence
from typing import Any

from panda3d.core import ColorBlendAttrib, Quat, TransparencyAttrib
from ursina import Entity, scene

from common.levels.progress import checkpoint
from common.simulation import Point
from common.stage.model import Model
from common.stage.stage import Stage
from common.window.plain_ursina.lifetimes import Maker, current_maker, unseen
from common.window.scene_cleaner import remove
from common.window.shaders import SEEN_BY_SUN, shader


class StageEntity(Entity):
    """What Solid and Glow have in common."""

    def __init__(self, model: Model | str | None = None, **options: Any) -> None:
        checkpoint()
        # What a mod makes outside look() must outlast the stage, which a change of quality replaces.
        self.on_stage = current_maker() in (Maker.LOOK, Maker.SCREEN) and not unseen()
        options.setdefault("parent", Stage.current if self.on_stage else scene)
        # Ursina visits each listed entity in every frame, so list only those with something to do.
        active = any(hasattr(self, name) or name in options for name in ("update", "input"))
        options.setdefault("add_to_scene_entities", active or "collider" in options or not self.on_stage)
        super().__init__(model=model, **{"shader": None, **options})

    def turn_to(self, rotation: Sequence[float]) -> None:
        """Set the rotation from a quaternion (x, y, z, w)."""
        x, y, z, w = rotation
        self.setQuat(Quat(w, x, y, z))

    def repeat_at(self, places: Sequence[Point]) -> None:
        """Show its model at each of these places instead, as one mesh. Do this before it is first drawn."""
        if isinstance(self._made_of, Model):
            copies = Model.joined([self._made_of.moved(*place) for place in places])
            self.model.node().setGeom(0, copies.to_node().node().modifyGeom(0))

    def remove(self) -> None:
        """Destroy it, with all of its children."""
        remove(self)


class Solid(StageEntity):
    """A thing that is lit, and casts and takes shadows.

    gloss: from 0, matt, to 1, shiny.
    glow: how much light of its own colour it gives off; 1 is as bright as the colour itself.
    grid, stripes: a pattern on the ground, as (spacing, how much darker).
    backdrop: for floors. They cast no shadow, and are drawn last so that hidden pixels are skipped.
    sunny: no shadow ever falls on it, so the shader skips the shadow map.
    baked: it has its shade painted on and is never turned. At low quality, it is lit only at its points.
    """

    features: tuple[str, ...] = ()  # of its shader
    _lit_as: object = None

    def __init__(
        self,
        model: Model | str | None = None,
        gloss: float = 0.0,
        glow: float = 0.0,
        grid: tuple[float, float] | None = None,
        stripes: tuple[float, float] | None = None,
        backdrop: bool = False,
        sunny: bool = False,
        baked: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(model, **options)
        wanted = {"GLOSS": gloss, "GRID": grid, "STRIPES": stripes, "BACKDROP": backdrop, "SUNNY": sunny}
        self.features = tuple(name for name, on in (*wanted.items(), ("BAKED", baked)) if on)
        if self.features:
            self.setShaderInputs(gloss=float(gloss), pattern=grid or stripes or (1.0, 0.0))
        elif isinstance(self.parent, Solid):
            self.features = self.parent.features
        self.repaint()
        if backdrop:
            self.hide(SEEN_BY_SUN)
            self.setBin("opaque-last", 0)
        elif isinstance(model, Model) and self.on_stage:
            Stage.current.shadows.cache(self)
        self._glow = 0.0
        self.glow = glow

    def repaint(self) -> None:
        """Pick the fastest shader that can draw it. It is called when the model or its paint changes."""
        super().repaint()
        if not (self.on_stage and self.model) or self.shader:
            return
        plain = isinstance(self._made_of, Model) and not (self.texture or self.color[3] < 1 or self.unlit)
        if self._lit_as != (wanted := (self.model, self.features, plain)):
            self._lit_as = wanted
            Stage.current.light(self.model, *self.features, *([] if plain else ["TEXTURED"]))
            if not plain:
                self.model.setTag("shadow", "cut out")

    @property
    def glow(self) -> float:
        return self._glow

    @glow.setter
    def glow(self, value: float) -> None:
        if value != self._glow:
            self._glow = value
            self.setShaderInput("glow", float(value))

    def flash(self, whiteness: float) -> None:
        """Brighten it and its children towards white. 0 is their usual colour."""
        self.setShaderInput("flash", float(whiteness))


class Glow(StageEntity):
    """A see-through thing that no light or shadow touches: a halo, a marker or a soft spot.

    additive: brighten what is behind it, instead of covering it.
    on_top: show even through walls.
    """

    def __init__(
        self, model: Model | str, additive: bool = False, on_top: bool = False, **options: Any
    ) -> None:
        super().__init__(model, **options)
        self.repaint()
        self.hide(SEEN_BY_SUN)
        self.setDepthWrite(False)
        self.setTwoSided(True)
        if additive:
            blend = ColorBlendAttrib
            self.setAttrib(blend.make(blend.M_add, blend.O_incoming_alpha, blend.O_one))
        if on_top:
            self.setDepthTest(False)
            self.setBin("fixed", 10)

    def repaint(self) -> None:
        if self.model:
            self.model.setShader(shader("flat", "TEXTURED") if self.texture else shader("flat"))
            self.model.setTransparency(TransparencyAttrib.M_alpha)

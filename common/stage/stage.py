"""The stage: everything on it is lit, shadowed and fogged by our own shader."""

from typing import ClassVar

from panda3d.core import (
    CullBinManager,
    DisplayRegion,
    LensNode,
    NodePath,
    PTA_LVecBase3f,
    PTA_LVecBase4f,
    Vec3,
)
from ursina import Entity, Vec4, application, camera, mouse, scene, window

from common import theme
from common.simulation import Point
from common.stage.lights import Lights, linear
from common.stage.rendering.antialiasing import Antialiasing
from common.stage.rendering.shader_warmup import warm_up_shaders
from common.stage.rendering.shadows import Shadows
from common.view import SCREEN_HEIGHT, View
from common.window.quality import Quality
from common.window.shaders import live_input, shader

MOST_POOLS = 8  # of light, on a dark stage; as in assets/shaders/dark.glsl
NEAREST, FARTHEST = 1.0, 2000.0  # the camera sees what lies between these distances


def reduced_motion() -> bool:
    """Whether the player has asked for it. A thing's animate() then stills what moves only for show."""
    return Stage.current.calm


class Stage(Entity):
    dark: tuple[str, ...] = ()  # the shaders' feature, after darken()
    calm = False  # the game keeps this the same as its own
    current: ClassVar["Stage"]  # like Ursina's `scene`: where a new Solid goes unless it has a parent

    def __init__(self, lights: Lights, quality: Quality) -> None:
        super().__init__(add_to_scene_entities=False, shader=None)
        Stage.current = self
        # Between the solid things (20) and the see-through ones (30).
        CullBinManager.getGlobalPtr().addBin("opaque-last", CullBinManager.BT_front_to_back, 25)
        self.lights, self.quality = lights, quality
        self.view = View((0, 1, 0), 90, 40)  # the camera, as it was last pointed
        self.taps = quality.shadow_taps  # for what is made from now on
        self.share = 1.0  # of the window's width, from the left: the lab covers the rest
        self.share_down = 1.0  # likewise of its height, from the top
        self._eye, self._lamp = live_input(PTA_LVecBase3f), live_input(PTA_LVecBase3f)
        self._fog = live_input(PTA_LVecBase4f)
        self.pane_regions: list[DisplayRegion] = []  # of a split screen; see pane.py
        self.shadows = Shadows(self, quality)
        self.antialiasing = Antialiasing(quality.samples)
        self.light(scene, "TEXTURED")  # for any Entity; a Solid picks a faster shader if it can
        warm_up_shaders(self)
        scene.setShaderInputs(lamp=self._lamp, eye=self._eye, fog=self._fog)
        scene.setShaderInputs(glow=0.0, flash=0.0, gloss=0.0, unlit=0.0)
        self.set_lights(lights)

    def set_lights(self, lights: Lights) -> None:
        """Change the light. Only a stage that began with a lamp can show one."""
        self.lights, window.color = lights, Vec4(*theme.rgba(lights.background))
        if self.antialiasing.buffer:
            self.antialiasing.buffer.setClearColor(window.color)
        self.shadows.aim(lights.sun_from)
        scene.setShaderInputs(
            sky_color=linear(*lights.sky),
            ground_color=linear(*lights.ground),
            sun_color=linear(*lights.sun),
            sun_direction=Vec3(*lights.sun_from).normalized(),
            rim_color=linear(*lights.rim),
            rim_direction=Vec3(*lights.rim_from).normalized(),
            lamp_color=linear(*lights.lamp),
            fog_color=theme.rgba(lights.background)[:3],
        )

    @property
    def view_width(self) -> float:
        """The visible width of the stage, in pixels of a window 720 high."""
        width, height = application.base.win.getSize()
        return self.share * SCREEN_HEIGHT * max(1, width) / max(1, height)

    def light(self, entity: NodePath, *features: str) -> None:
        """Give an entity the lit shader. Only the features that are named are compiled into it."""
        lamp = ["LAMP"] if self.lights.lamp[1] else []
        if "BAKED" in features and self.quality.name == "low":
            entity.setShader(shader("baked", *self.dark))
        else:
            entity.setShader(shader("lit", f"TAPS {self.taps}", *features, *lamp, *self.dark))

    def show_view(self, view: View, set_back: float = 0.0, scale: float = 1.0) -> None:
        """Point the camera. `set_back` is how far it has backed off to fit the window; the fog moves too.

        `scale` stretches the fog and the camera's range, for a picture of that many times more ground.
        """
        self.view, camera.position = view, view.eye
        camera.rotation = (view.pitch, view.heading, 0)
        film_height = SCREEN_HEIGHT / view.focal_length
        lens = camera.perspective_lens
        self.antialiasing.region.setDimensions(0, self.share, 1 - self.share_down, 1)
        lens.setFilmSize(film_height * view.width / SCREEN_HEIGHT, film_height * self.share_down)
        lens.setFilmOffset(0, film_height * (1 - self.share_down) / 2)
        lens.setFocalLength(1)
        lens.setNearFar(NEAREST * scale, FARTHEST * scale)
        camera._clip_plane_far = FARTHEST * scale  # Ursina's Sky sizes itself by this
        if mouse.enabled:  # Ursina aims its mouse as if the stage filled the window
            whole, width = lens.makeCopy(), lens.getFilmSize()[0]
            whole.setFilmSize(width / self.share, film_height)
            whole.setFilmOffset((width / self.share - width) / 2, 0)
            camera.lens_node = LensNode("mouse", whole)
        self._eye[0] = view.eye
        start, end = self.lights.fog_range or (0.0, float("inf"))
        self._fog[0] = (start * scale, 1 / (end - start) / scale, self.lights.fog_density / scale, set_back)

    def crop(self, left: float, right: float, top: float) -> None:
        """After show_view(): draw nothing behind solid panels. The edges are shares of the window."""
        lens = camera.perspective_lens
        width, height = lens.getFilmSize()
        self.antialiasing.region.setDimensions(left, right, 0, 1 - top)
        lens.setFilmSize(width * (right - left), height * (1 - top))
        lens.setFilmOffset(width * (left + right - 1) / 2, -height * top / 2)

    def darken(self, color: str) -> None:
        """What is made from now on fades to a colour, outside any pools of light that it is given."""
        self.dark = ("DARK",)
        self.set_lights(self.lights.model_copy(update={"background": color}))
        self.light_pools(scene, [(0, 0, FARTHEST)])

    @staticmethod
    def light_pools(entity: NodePath, pools: list[tuple[float, float, float]]) -> None:
        """Each pool is an x, a z and a radius. They light an entity and its children."""
        entity.setShaderInput(
            "pools", [Vec3(*pool) for pool in pools + pools[:1] * (MOST_POOLS - len(pools))]
        )

    def move_lamp(self, position: Point) -> None:
        self._lamp[0] = position

    def on_destroy(self) -> None:
        camera.perspective_lens.setFilmOffset(0, 0)
        for region in self.pane_regions:
            if output := region.getWindow():
                output.removeDisplayRegion(region)
        self.shadows.remove()
        self.antialiasing.remove()

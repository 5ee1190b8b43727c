"""Joins a round of golf to the stage, the HUD and the controls."""

from dataclasses import replace

from common import theme
from common.controls import Controls
from common.game import Game
from common.kinematics import ease
from common.stage import Lights, Stage
from common.view import Pixel
from ramp_rally import aim, camera
from ramp_rally.entities.ball import BallLook
from ramp_rally.hud import GolfHud
from ramp_rally.round import Round
from ramp_rally.scenery import TALLEST, Scenery

TILT_RATE = 4.0  # per second
LIGHTS = Lights(
    background=theme.NAVY,
    sky=("#cfe4ff", 0.5),
    ground=("#3a4a60", 0.6),
    sun=("#fff0d2", 0.82),
    sun_from=(-18, 26, -12),
    rim=("#4f8dff", 0.3),
    rim_from=(14, 5, 20),
    fog_range=(50, 135),
)


class GolfGame(Game[Round]):
    hud: GolfHud

    def __init__(self, rules: Round, controls: Controls) -> None:
        super().__init__(rules, controls)
        self.stage = Stage(LIGHTS)
        self.hud = GolfHud(rules)
        self.ball = BallLook()
        self.aim = aim.AimLook()
        self.view = camera.CAMERA
        self.pressed_at: Pixel | None = None  # where the drag began, while there is one
        self.build_hole()

    def build_hole(self) -> None:
        self.scenery = Scenery(self.rules.hole)
        high, _, low, _ = self.scenery.base.corners()
        self.stage.shadows.cover(low.at_height(0), high.at_height(TALLEST))

    def shot(self) -> aim.Shot | None:
        if self.pressed_at is None:
            return None
        return aim.shot_for(self.view, self.rules.hole.ball.centre(), self.pressed_at, self.controls.pointer)

    def input(self, key: str) -> None:
        if key == "left mouse down":
            if self.rules.can_shoot and aim.can_grab(
                self.view, self.rules.hole.ball.centre(), self.controls.pointer
            ):
                self.pressed_at = self.controls.pointer
        elif key == "left mouse up":
            if shot := self.shot():
                self.rules.shoot(*shot)
            self.pressed_at = None
        elif key in ("right mouse down", "focus lost"):
            self.pressed_at = None

    def draw(self, seconds: float) -> None:
        hole = self.rules.hole
        if self.scenery.layout is not hole.layout:
            self.scenery.remove()
            self.build_hole()
        if not self.rules.can_shoot:
            self.pressed_at = None
        self.scenery.follow(hole, self.shown_time(hole.state.time), seconds)
        self.ball.follow(hole.ball, self.clock.blend)

        view, set_back = camera.framed(hole.layout, self.stage.view_width)
        wanted = camera.pitch_for(view, hole.layout, hole.ball.position)
        self.view = replace(view, pitch=ease(self.view.pitch, wanted, TILT_RATE, seconds))
        self.stage.show_view(self.view, set_back)

        shot, centre = self.shot(), hole.ball.centre()
        pulled = self.view.ground_under(self.controls.pointer, centre[1]) - hole.ball.position
        self.aim.follow(centre, shot, pulled.length)
        self.hud.follow(self.rules, shot.power if shot else 0.0, self.view.to_screen(centre))

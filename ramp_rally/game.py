"""Joins a round of golf to the stage, the HUD and the controls."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, ClassVar, cast

from common import theme
from common.app.app import App
from common.kinematics import Box, Vec, ease
from common.menus.bot_pages import BotPanel, show_bots
from common.screens.game import Game
from common.simulation import Event
from common.stage import Lights
from common.words import counted
from ramp_rally.bot_adapter import GolfAdapter
from ramp_rally.entities.ball import BallLook
from ramp_rally.rules.hole import READY
from ramp_rally.rules.round import Round
from ramp_rally.ui import pages
from ramp_rally.ui.aim import AimLook, to_ball
from ramp_rally.ui.hud import GolfHud
from ramp_rally.ui.markers import Markers
from ramp_rally.ui.preview import Preview, PreviewLook
from ramp_rally.ui.swing import Swing
from ramp_rally.view import camera
from ramp_rally.view.scenery import TALLEST, Scenery

FOLLOW_RATE = 4.0  # per second, at which the camera catches up with the ball
SHADOW_SIDE, SHADOW_HOP = 110, 10  # units: the square round the ball that has shadows on a large hole
LIGHTS = Lights(
    background=theme.NAVY,
    sky=("#cfe4ff", 0.46),
    ground=("#3a4a60", 0.6),
    sun=("#fff0d2", 0.88),
    sun_from=(-18, 24, -12),
    rim=("#4f8dff", 0.3),
    rim_from=(14, 5, 20),
    fog_range=(48, 125),
)
# For each event: the colours, the count and the speed of its sparks.
SPARKS = {
    "putt": (["#8cf0a0", "#2fae52"], 8, 4),
    "rail": ([theme.WHITE], 5, 4),
    "boost": ([theme.GOLD, theme.ORANGE], 14, 7),
    "bonk": ([theme.WHITE, theme.PINK, theme.GOLD], 20, 11),
    "lip": ([theme.WHITE], 6, 4),
    "boing": ([theme.WHITE, theme.PURPLE], 12, 8),
    "sand": (["#efd48e", "#c9a55c"], 12, 4),
    "splash": ([theme.WHITE, theme.CYAN], 30, 4),
    "pop": ([theme.WHITE], 8, 4),
}


class GolfGame(Game[Round, GolfHud]):
    keys = (
        ("Drag the ball", "Pull back to aim, and let go to shoot"),
        ("← →  or  {a} {d}", "Turn the aim"),
        ("↑ ↓  or  Shift", "Turn it finely"),
        ("Hold Space", "Charge, and let go to shoot"),
        ("Backspace", "Call the shot off (or right-click)"),
        ("C", "The scorecard"),
        ("U,  N,  Q", "In practice: undo, next hole, leave"),
    )
    lab_view = "ramp_rally.view.lab_view:GolfLabView"
    party: ClassVar[int] = 1  # the players who were chosen last stay for the next course

    def __init__(self, app: App, rules: Round) -> None:
        super().__init__(app, rules, GolfHud(rules, lambda: app.menu.open("levels")), LIGHTS)
        self.ball, self.aim = BallLook(), AimLook()
        self.preview, self.preview_look = Preview(), PreviewLook()
        self.markers = Markers(self.hud)
        self.bot_panel = self.hud.pin(BotPanel(app), "top left")
        if app.session.rules is None:  # a course has been opened, and not reloaded
            rules.set_players(self.party)
        self.swing = Swing(rules, self.controls)
        self.view = camera.CAMERA
        self.build_hole()

    def build_hole(self) -> None:
        self.scenery = Scenery(self.rules.hole)
        self.framing = lru_cache(1)(partial(camera.framed, self.scenery.layout))
        self.focus = self.rules.hole.ball.position  # on a large hole, the place that the camera follows
        self.shade(self.scenery.base)

    def shade(self, ground: Box) -> None:
        high, _, low, _ = ground.corners()
        self.stage.shadows.cover(low.at_height(0), high.at_height(TALLEST))

    def aim_camera(self, seconds: float) -> None:
        hole, layout = self.rules.hole, self.rules.hole.layout
        # With reduced motion the camera waits for the ball to stop, and then cuts.
        share = 0 if self.calm and hole.state.rolling else ease(0, 1, FOLLOW_RATE, self.eased(seconds))
        if layout.is_large:
            self.focus = self.focus.blended(hole.ball.position, share)
        view, set_back = self.framing(self.stage.view_width, self.app.settings.large_text, self.focus)
        if layout.is_classic:
            wanted = camera.pitch_for(view, layout, hole.ball.position)
            view = replace(view, pitch=self.view.pitch + (wanted - self.view.pitch) * share)
        self.view, enlarged = view, 1.0
        if layout.is_large:
            distance = set_back + camera.USUAL_DISTANCE
            self.stage.show_view(view, scale=distance / camera.USUAL_DISTANCE)
            # Shadows for the whole hole would be too coarse to see. Drawing them anew is slow, so they hop.
            middle = Vec(*(round(at / SHADOW_HOP) * SHADOW_HOP for at in self.focus))
            self.shade(Box(middle, Vec(SHADOW_SIDE, SHADOW_SIDE)))
            enlarged = max(1.0, distance / camera.PLAIN_DISTANCE)
        else:
            self.stage.show_view(view, set_back)
        for look in (self.ball, self.aim, self.scenery.cup.pole):
            look.scale = enlarged
        self.scenery.cup.pole.rotation_y = view.heading  # so that the flag is never seen edge on

    def take_over(self, old: Any) -> None:
        self.view = replace(self.view, pitch=old.view.pitch)
        GolfGame.party = self.rules.party
        self.hud.finish.set_note(old.hud.finish.note.text)

    def result_text(self, result: float) -> str:
        return counted(round(result), "stroke")

    def menu_entries(self) -> dict[str, Callable[[], object]]:
        menu, rules = self.app.menu, self.rules
        return {
            "Players": partial(pages.players, menu, rules, self.choose_players),
            "Practice": partial(pages.practice, menu, rules),
            "Scorecard": partial(pages.scorecard, menu, rules),
            "Bots": partial(show_bots, self.app),
        }

    def begin_lesson(self) -> None:
        super().begin_lesson()
        self.rules.practise(1)  # so that there is no limit on strokes, and each can be undone

    def choose_players(self, players: int) -> None:
        GolfGame.party = players
        self.rules.set_players(players)

    def input(self, key: str) -> None:
        rules = self.rules
        commands = {"u": rules.undo, "n": rules.practise_next, "q": rules.leave_practice}
        if key == "c":
            pages.scorecard(self.app.menu, rules)
        elif key in commands and rules.practice:
            commands[key]()
            self.swing.cancel()
        if not self.app.bots.bot_run:
            self.swing.input(key, self.view)

    def steer(self, seconds: float) -> None:
        if self.rules.practice or self.rules.players > 1:  # chosen from the menu: a bot plays alone
            self.app.bots.stop()
        if not self.app.bots.bot_run:
            self.swing.steer(seconds)

    def react(self, event: Event) -> None:
        self.scenery.flash(event.source)
        if event.name in SPARKS:
            colors, count, speed = SPARKS[event.name]
            self.sparks.burst(
                event.place, colors, count, speed * (0.5 + event.strength / 2), 4, 0.15, gravity=8
            )
        elif event.name == "cup":
            self.sparks.confetti(event.place, 1.3)
        elif event.name == "fanfare" and self.rules.finished:  # it may have been restarted since
            self.hud.finish.set_note(self.app.bots.note or self.app.record(self.rules.total_strokes))
            middle = self.focus if self.scenery.layout.is_large else self.scenery.base.centre
            for x in (-9, 9):
                self.sparks.confetti((middle + Vec(x, -6)).at_height(1), 1.8)

    def draw(self, seconds: float) -> None:
        hole = self.rules.hole
        if self.scenery.layout is not hole.layout:
            self.scenery.remove()
            self.build_hole()
        self.scenery.refresh(hole, self.shown_time(hole.state.time), seconds)
        self.ball.follow(hole.ball, self.clock.blend, self.sparks)
        self.aim_camera(seconds)

        bot_run, centre = self.app.bots.bot_run, hole.ball.centre()
        # A bot's aim is on show too: each shot, as it tries it.
        shot = cast(GolfAdapter, bot_run.adapter).trying if bot_run else self.swing.shot(self.view)
        self.bot_panel.refresh()
        pulled = to_ball(self.view, centre, self.controls.pointer).length
        self.aim.refresh(centre, shot, pulled / self.aim.scale_x if self.swing.pressed_at else 0)
        self.aim.invite(
            self.rules.can_shoot and not bot_run, bright=self.swing.can_grab(self.view), seconds=seconds
        )
        self.preview.work(hole, shot if self.rules.practice else None)
        self.preview_look.refresh(self.preview)
        self.markers.refresh(self.rules, self.view)
        landmarks = [self.view.to_screen(at) for at in (centre, hole.layout.cup.at_height(0))]
        self.hud.refresh(self.rules, shot.power if shot else 0.0, landmarks)
        self.hud.bar.shown = not (bot_run and hole.state.message == READY)

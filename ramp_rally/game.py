"""Joins a round of golf to the stage, the HUD and the controls."""

import contextlib
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, ClassVar, cast

from common.app.screens import Layer
from common.kinematics import Box, Vec, ease
from common.levels.errors import LevelError
from common.menus.parts import Entry
from common.screens.game import Game, Services
from common.simulation import STEP, Event
from common.view import View
from common.window.plain_ursina.lifetimes import show_only
from common.words import counted
from ramp_rally import actions
from ramp_rally.bot_adapter import GolfAdapter
from ramp_rally.entities.ball import RADIUS, BallLook
from ramp_rally.levels import stars
from ramp_rally.levels.bests import Bests
from ramp_rally.rules.hole import Hole, Layout, Obstacle
from ramp_rally.rules.hole_state import READY
from ramp_rally.rules.obstacle_keeper import is_shapeless
from ramp_rally.rules.round import Round
from ramp_rally.ui import endless, pages
from ramp_rally.ui.aim import AimLook, to_ball
from ramp_rally.ui.hud import GolfHud
from ramp_rally.ui.lab_view import GolfLabView
from ramp_rally.ui.markers import Markers
from ramp_rally.ui.preview import Preview, PreviewLook
from ramp_rally.ui.rewards import BALLS, COLORS
from ramp_rally.ui.swing import Swing
from ramp_rally.view import camera
from ramp_rally.view.effects import BURSTS
from ramp_rally.view.films import Director, Framing, Replay
from ramp_rally.view.groundwork import Groundwork
from ramp_rally.view.scenery import Scenery

FOLLOW_RATE = 4.0  # per second, at which the camera catches up with the ball
CLICK_MARGIN, CLICK_TOP = 0.2, 1.0  # units: round an obstacle, and above one that is not solid
LAB_BALL = 22  # pixels across that the ball is drawn in the lab, at least
SHADOW_SIDE, SHADOW_HOP = 110, 10  # units: the square round the ball that has shadows on a large hole


class GolfGame(Game[Round, GolfHud]):
    table = actions.TABLE
    bursts = BURSTS
    rewards = BALLS
    endings = ()  # the message bar tells of them
    party: ClassVar[int] = 1  # the number of players, which is kept for the next course

    def __init__(self, services: Services, rules: Round) -> None:
        practice = {
            actions.UNDO: rules.undo,
            actions.NEXT_HOLE: self.next_hole,
            actions.LEAVE: rules.leave_practice,
        }
        tools = {action: partial(self.in_practice, command) for action, command in practice.items()}
        self.bests = Bests(services.session, rules)
        hud = GolfHud(rules, self.bests, tools, services.menu.open_levels)
        self.groundwork = Groundwork(rules.hole.layout)
        super().__init__(services, rules, hud, self.groundwork.world)
        self.handlers = {actions.SCORECARD: partial(pages.scorecard, self.menu, rules, self.bests), **tools}
        self.ball, self.aim = BallLook(), AimLook()
        self.preview, self.preview_look = Preview(), PreviewLook()
        self.markers = Markers(self.hud)
        rules.wants_knocks = getattr(self.preferences.settings, pages.KNOCKS, False) is True
        is_newly_opened = self.session.rules is None  # and not reloaded
        if is_newly_opened and self.party > 1 and not self.session.editing:
            rules.set_players(self.party)
        self.swing = Swing(rules, self.controls)
        self.view = camera.CAMERA
        self.director = Director()
        self.ball_name = "White"
        self.build_hole()

    @property
    def level(self) -> Hole:
        return self.rules.hole

    def groundwork_for(self, layout: Layout) -> Groundwork:
        if self.groundwork.layout is not layout:
            self.groundwork = Groundwork(layout)
        return self.groundwork

    def build_hole(self) -> None:
        groundwork = self.groundwork_for(self.rules.hole.layout)
        self.scenery = Scenery(self.rules.hole, groundwork)
        self.surround(groundwork.site, groundwork.world, groundwork.land)
        self.framing = lru_cache(1)(partial(camera.framed, self.scenery.layout))
        self.focus = self.rules.hole.ball.position  # on a large hole, the place that the camera follows
        self.shade(self.scenery.base)

    def shade(self, ground: Box) -> None:
        high, _, low, _ = ground.corners()
        self.stage.shadows.cover(low.at_height(0), high.at_height(self.scenery.tallest))

    def aim_camera(self, seconds: float) -> None:
        hole, layout = self.rules.hole, self.rules.hole.layout
        # With reduced motion the camera waits for the ball to stop, and then cuts.
        waits = self.calm and hole.state.rolling
        share = 0 if waits else ease(0, 1, FOLLOW_RATE, self.preferences.eased(seconds))
        if layout.is_large:
            self.focus = self.focus.blended(hole.ball.position, share)
        view, set_back = self.framing(self.stage.view_width, self.preferences.settings.large_text, self.focus)
        if layout.is_classic:
            wanted = camera.pitch_for(view, layout, hole.ball.position)
            view = replace(view, pitch=self.view.pitch + (wanted - self.view.pitch) * share)
        self.view = view
        enlarged = 1.0
        if layout.is_large:
            distance = set_back + camera.USUAL_DISTANCE
            self.stage.show_view(view, scale=distance / camera.USUAL_DISTANCE)
            # Shadows for the whole hole would be too coarse to see. Redrawing is slow, so they move in steps.
            middle = Vec(*(round(at / SHADOW_HOP) * SHADOW_HOP for at in self.focus))
            self.shade(Box(middle, Vec(SHADOW_SIDE, SHADOW_SIDE)))
            enlarged = max(1.0, distance / camera.PLAIN_DISTANCE)
        else:
            self.stage.show_view(view, set_back)
        for look in (self.ball, self.aim, self.scenery.cup.pole):
            look.scale = enlarged
        if Layer.LAB in self.screens:  # it must be seen from the back of a class
            pixel = float(view.all_to_screen(hole.ball.centre())[1]) / view.focal_length  # units
            self.ball.scale = max(enlarged, LAB_BALL * pixel / (2 * RADIUS))
        self.scenery.cup.pole.rotation_y = view.heading  # so that the flag is never seen edge on

    def take_over(self, old: Any) -> None:
        self.view = replace(self.view, pitch=old.view.pitch)
        GolfGame.party = self.rules.party
        self.director.introduced = old.director.introduced
        self.hud.finish.set_note(old.hud.finish.note.text)

    def result_text(self, result: float) -> str:
        return endless.total_text(result) if endless.is_total(result) else counted(round(result), "stroke")

    def stars(self, level: Path, best: float) -> int | None:
        with contextlib.suppress(LevelError, OSError):  # opening the level will say what is wrong with it
            if targets := stars.targets_of(level, level.read_bytes()):
                return stars.earned(best, targets)
        return None

    def menu_entries(self) -> dict[str, Entry]:
        return pages.entries(self.menu, self.rules, self.bests, self.choose_players)

    def begin_lesson(self) -> None:
        self.rules.practise(1)  # so that there is no limit on strokes, and each can be undone

    def choose_players(self, players: int) -> None:
        GolfGame.party = players
        self.rules.set_players(players)

    def lab_view(self) -> GolfLabView:
        return GolfLabView(self.rules, self.view)

    def next_hole(self) -> None:
        if self.rules.single:
            self.rules.play_single(self.rules.single % self.bests.reached + 1)
        self.rules.practise_next()

    def in_practice(self, command: Callable[[], object]) -> None:
        if self.rules.chosen:
            command()
            self.swing.cancel()

    def on_key(self, key: str) -> bool:
        if not key.endswith((" up", " hold")) and key != "focus lost":
            self.director.skip()
        return super().on_key(key)

    def before_step(self) -> bool:
        """The round waits while a replay is shown. If the next hole is not proved yet, it waits for that."""
        return not isinstance(self.director.film, Replay) and endless.look_ahead(self.session, self.rules)

    def input(self, key: str) -> None:
        if self.by_hand:
            self.swing.input(key, self.view)
        if key == "left mouse down" and self.swing.pressed_at is None and self.rules.started:
            self.click_thing(self.covers)

    def covers(self, obstacle: Obstacle, place: Vec, height: float) -> bool:
        """Whether a click at a place and a height lands on an obstacle."""
        time = self.level.time
        top = obstacle.span(time)[1] if obstacle.solid else CLICK_TOP
        if is_shapeless(obstacle) or height > top + self.level.base_of(obstacle):
            return False
        return bool(obstacle.shape(time).contact(place, CLICK_MARGIN))

    def steer(self, seconds: float) -> None:
        if self.rules.chosen or self.rules.players > 1:  # chosen from the menu: a bot plays alone
            self.screens.close(Layer.AUTOPILOT)
        if self.by_hand:
            self.swing.steer(seconds)

    def react(self, event: Event) -> None:
        self.scenery.flash(event.source)
        if event.name == "cup":
            self.sparks.confetti(event.place, 1.3)
            if news := self.bests.record():
                self.notify(news)
        elif event.name == "fanfare" and self.rules.finished:  # it may have been restarted since
            self.rules.assisted |= self.rules.knocks  # a friend may have knocked the ball in
            note = self.session.record(self.rules.total_strokes, self.result_text)
            self.hud.finish.set_note("A round with knocks sets no record" if self.rules.knocks else note)
            middle = self.focus if self.scenery.layout.is_large else self.scenery.base.centre
            for x in (-9, 9):
                self.sparks.confetti((middle + Vec(x, -6)).at_height(1), 1.8)

    def refresh_films(self, seconds: float) -> None:
        """Run the films, but not with a bot, the lab, a pause or Reduced motion, or on classic hole 1."""
        rules, director = self.rules, self.director
        is_opening = rules.number == 1 and self.session.level == self.session.info.find_level(None)
        wanted = self.by_hand and not (self.calm or self.playback.paused or Layer.LAB in self.screens)
        if (is_opening or self.session.editing) and rules.started:
            director.introduced = 1
        number = rules.before + rules.number if rules.started else 0
        director.refresh(rules.hole, number, wanted, seconds if self.playback.rate else 0)
        if rules.knocks:  # a replay has only the one ball, so it might go another way
            director.first_stroke = None
        if isinstance(director.film, Replay):
            for event in director.film.hole.events:
                self.show_event(event)
            director.film.hole.events.clear()

    def refresh(self, seconds: float) -> None:
        hole = self.rules.hole
        if self.scenery.layout is not hole.layout:
            self.scenery.remove()
            self.before_jump()  # the last hole's confetti goes with it
            self.build_hole()
            self.bests.note_hole_reached()
            endless.note_hole_reached(self.session, self.rules)
        elif self.rules.is_between_holes and (layout := self.rules.next_layout):
            self.groundwork_for(layout).advance()
        if self.rules.players > 1:
            show_only(hole)
        self.refresh_films(seconds)
        film = self.director.film
        shown, clock = (film.hole, film.clock) if isinstance(film, Replay) else (hole, self.playback.clock)
        self.scenery.refresh(shown, shown.time - (1 - clock.blend) * STEP, seconds)
        self.ball.follow(shown.ball, clock.blend, self.sparks)
        if self.reward != self.ball_name:
            self.ball_name, self.ball.color = self.reward, COLORS[self.reward]
        self.aim_camera(seconds)
        seen = film.view(self.view) if film else self.view
        if film:
            self.stage.show_view(seen, Framing.of(seen).distance - camera.USUAL_DISTANCE)
            self.ball.scale = self.scenery.cup.pole.scale = 1
            self.scenery.cup.pole.rotation_y = seen.heading
        self.scenery.ball_marks.refresh(self.ball, shown, seen)
        self.refresh_aim_and_hud(seen, seconds)

    def refresh_aim_and_hud(self, seen: View, seconds: float) -> None:
        """`seen` is the view on show, which may be a film's."""
        hole, film = self.rules.hole, self.director.film
        bot_run, centre = self.session.bots.bot_run, hole.ball.centre()
        # While a bot plays, the aim shows each shot that it tries.
        shot = cast(GolfAdapter, bot_run.adapter).trying if bot_run else self.swing.shot(self.view)
        pulled = to_ball(self.view, centre, self.controls.pointer).length
        self.aim.refresh(centre, shot, pulled / self.aim.scale_x if self.swing.pressed_at else 0)
        is_ready = self.rules.can_shoot and not (bot_run or film)
        self.aim.invite(is_ready, bright=self.swing.can_grab(self.view), seconds=seconds)
        self.preview.work(hole, shot if self.rules.practice else None)
        self.preview_look.refresh(self.preview)
        self.markers.refresh(self.rules, seen)
        landmarks = [seen.to_screen(at) for at in (centre, hole.layout.cup.at_height(hole.cup_level))]
        self.hud.refresh(self.rules, shot.power if shot else 0.0, landmarks)
        self.hud.bar.shown = not (isinstance(film, Replay) or (bot_run and hole.state.message == READY))
        self.hud.show_caption((film.title, film.note) if film else None)

"""With several players: a numbered tag over each ball, and the balls that wait for their turn."""

from common import theme
from common.hud import Label, Panel
from common.stage import Solid, sphere
from common.view import View
from ramp_rally.entities.ball import RADIUS
from ramp_rally.rules.round import MOST_PLAYERS, Round
from ramp_rally.ui.hud import GolfHud

COLORS = (theme.CYAN, theme.GOLD, "#ff9ac1", "#c9a6ff")
TAG = 22  # pixels across
DROP_TIME = 0.8  # seconds for which a ball that is knocked in is seen to fall
ABOVE = 1.0  # units from the middle of a ball to its tag


class Markers:
    def __init__(self, hud: GolfHud) -> None:
        self.hud = hud
        self.balls = [Solid(sphere(RADIUS * 0.9, 12), color=color, glow=0.2) for color in COLORS]
        self.tags = []
        for player, color in enumerate(COLORS, 1):
            number = Label(str(player), 14, theme.INK, bold=True)
            tag = Panel(number, fill=color, corner=TAG, size=(TAG, TAG), padding=(0, 0), align=0.5)
            tag.parent = hud.underlay
            self.tags.append(tag)
        self.zoom = 0.0

    def refresh(self, round: Round, view: View) -> None:
        for player in range(MOST_PLAYERS):
            ball, tag, playing = self.balls[player], self.tags[player], player == round.player
            on_show = round.players > 1 and player < round.players and round.started and not round.finished
            if on_show:  # a ball that has not teed off is not on the hole yet
                state = round.holes[player].state
                is_falling = state.sunk_at is not None and state.time < state.sunk_at + DROP_TIME
                drops = round.knocks and is_falling and not playing
                is_there = not state.trip and (playing or state.strokes > 0)
                on_show = is_there and (drops or not round.is_done(round.holes[player]))
            tag.visible, ball.visible = on_show, on_show and not playing
            if self.zoom != self.hud.zoom:
                tag.measure(self.hud.zoom, 1000)
            if on_show:
                ball.position = x, y, z = state.ball.centre()
                across, down = self.hud.real(view.to_screen((x, y + ABOVE, z)))
                tag.put(int(across) - tag.width // 2, int(down) - tag.height)
        self.zoom = self.hud.zoom

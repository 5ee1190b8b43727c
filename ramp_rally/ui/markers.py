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


def is_on_show(round: Round, player: int) -> bool:
    if not (round.players > 1 and player < round.players and round.started and not round.finished):
        return False
    hole = round.holes[player]
    state, is_playing = hole.state, player == round.player
    if state.trip or not (is_playing or state.strokes):  # it is out of sight, or has not teed off
        return False
    is_falling = state.sunk_at is not None and state.time < state.sunk_at + DROP_TIME
    is_knocked_in = round.knocks and is_falling and not is_playing
    return is_knocked_in or not round.is_done(hole)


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
            ball, tag = self.balls[player], self.tags[player]
            tag.visible = on_show = is_on_show(round, player)
            ball.visible = on_show and player != round.player  # the game draws the current player's
            if self.zoom != self.hud.zoom:
                tag.measure(self.hud.zoom, 1000)
            if on_show:
                ball.position = x, y, z = round.holes[player].ball.centre()
                across, down = self.hud.real(view.to_screen((x, y + ABOVE, z)))
                tag.put(int(across) - tag.width // 2, int(down) - tag.height)
        self.zoom = self.hud.zoom

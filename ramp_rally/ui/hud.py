"""The score panel with its power meter, the message bar, the buttons and the two dialogs."""

from collections.abc import Callable

from common import theme
from common.hud import Button, Column, Dialog, Hud, Label, Meter, Panel, Row, Widget
from common.input.actions import Handlers
from common.view import Pixel
from common.window.scene_cleaner import remove
from common.words import counted
from ramp_rally.levels import stars
from ramp_rally.levels.bests import Bests
from ramp_rally.rules.round import Round
from ramp_rally.rules.round.generated import GeneratedRound, against_par
from ramp_rally.ui.endless import seeds_best
from ramp_rally.ui.scorecard import Scorecard, call, current_card

METER_WIDTH = 210  # pixels
INSTRUCTIONS = (
    "Drag from the ball to aim, then release to swing. Use ramps, dodge the sweepers, and sink the putt."
)
WARNING = 2  # strokes before the limit at which it is shown


def status(round: Round, best: int | None = None) -> str:
    """The hole's name, whose turn it is and the like. One player on the classic course has none of that."""
    layout, state = round.hole.layout, round.hole.state
    who = f"Player {round.player + 1}" if round.players > 1 else ""
    parts = [layout.name, "Practice" if round.practice else who]
    if any(parts) and state.sunk_at is not None:
        parts[0] = call(state.strokes, layout.par)
    elif not round.practice and state.strokes >= max(1, round.limit - WARNING):
        parts.append(f"Limit {round.limit}")
    if best and round.started and round.players == 1 and not round.practice:
        parts.append(f"Best {best}")
    return " · ".join(filter(None, parts))


def verdict(round: Round) -> str:
    count, strokes = len(round.course.holes), counted(round.total_strokes, "stroke")
    finished = f"finished {'the hole' if count == 1 else f'all {count} holes'} in {strokes}"
    winners = [str(n) for n, card in enumerate(round.cards, 1) if sum(card) == round.total_strokes]
    if round.players == 1:
        return f"You {finished}."
    if len(winners) == 1:
        return f"Player {winners[0]} {finished}, and wins."
    return f"Players {', '.join(winners[:-1])} and {winners[-1]} {finished}, and tie."


class GolfHud(Hud):
    def __init__(self, round: Round, bests: Bests, tools: Handlers, more_levels: Callable[[], None]) -> None:
        super().__init__()
        self.bests = bests
        self.underlay = Widget()  # made first, so that what is put on it is drawn under the panels
        self.underlay.parent = self
        self.score = Label(color=theme.ICE)
        self.status = Label(color=theme.GOLD, bold=True, wrap=METER_WIDTH + 30)
        self.total = Label(color=theme.CYAN, bold=True, wrap=METER_WIDTH + 30)
        self.total.shown = self.total.visible = isinstance(round, GeneratedRound)
        self.meter = Meter(METER_WIDTH)
        title = Label("RAMP RALLY GOLF", theme.TITLE, bold=True)
        self.panel = self.pin(Panel(title, self.score, self.meter, self.status, self.total), "top left")
        self.restart = self.pin(Button("Restart", round.restart), "top right")
        self.message = Label(centred=True)
        self.bar = self.pin(Panel(self.message, padding=(22, 10), corner=21), "bottom")
        self.film_title = Label(size=theme.HEADING, bold=True, centred=True, wrap=520)
        self.film_note = Label(color=theme.GOLD, bold=True, centred=True)
        caption = Panel(self.film_title, self.film_note, align=0.5, gap=0, padding=(34, 12), corner=22)
        self.caption = self.pin(caption, "bottom")
        self.caption.shown = False
        buttons = [Button(action.button, handler, padding=(14, 10)) for action, handler in tools.items()]
        self.tools = self.pin(Row(*buttons), "bottom left", first=True)
        self.undo = buttons[0]
        self.gives_way = [self.panel, self.restart, self.bar, self.tools]
        heading = round.name if isinstance(round, GeneratedRound) else "Ramp Rally"
        self.start = self.pin(Dialog(heading, INSTRUCTIONS, {"Tee Off": round.tee_off}), "centre")
        self.start.set_note(seeds_best(bests.session))
        finish_buttons = {"Play Again": round.tee_off, "More levels": more_levels}
        self.finish = self.pin(Dialog("Course Clear", "", finish_buttons, theme.GOLD), "centre")
        self.stars = Label(color=theme.GOLD, bold=True, centred=True)
        self.stars.parent = self.finish
        self.finish.parts.insert(-1, self.stars)
        self.card = Column()
        self.card.parent = self.finish
        self.finish.parts.insert(-1, self.card)
        self.scores_on_card: list[list[int]] = []

    def show_caption(self, lines: tuple[str, str] | None) -> None:
        self.caption.shown = bool(lines)
        if lines:  # or else the old ones stay while it fades out
            self.film_title.text, self.film_note.text = lines

    def refresh(self, round: Round, power: float, landmarks: list[Pixel]) -> None:
        """A panel fades if it would hide one of the landmarks."""
        self.score.text = round.hole_summary()
        self.status.text = "" if round.finished else status(round, self.bests.of(round.number))
        self.status.shown = self.status.visible = bool(self.status.text)
        if isinstance(round, GeneratedRound):
            self.total.text = f"{against_par(round.totals[round.player])} · {round.title}"
        self.message.text = round.hole.state.message
        self.meter.value = power
        self.restart.shown = round.started
        self.tools.shown = round.chosen is not None
        self.undo.shown = self.undo.visible = round.practice is not None
        self.start.shown = not round.started
        self.finish.shown = round.finished
        if round.finished and round.cards != self.scores_on_card:
            self.scores_on_card = round.cards
            self.finish.words.text = verdict(round)
            self.stars.text = stars.verdict(round.total_strokes, stars.targets(round))
            for old in self.card.parts:
                remove(old)
            self.card.parts = [Scorecard(round, current_card(round), self.bests.of)]
            self.card.parts[0].parent = self.card
            self._laid_out = None
        for panel in (self.panel, self.bar):
            panel.opacity = 0.3 if any(panel.covers(*self.real(at)) for at in landmarks) else 1.0

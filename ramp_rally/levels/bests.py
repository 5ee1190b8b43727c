"""The best score on each hole of the open course, and how far along it the player has got.

They are kept in saved.json under the course's record name, so a changed course or a mod has its own.
"""

from common.app.session import Session
from common.words import counted
from ramp_rally.rules.round import Round

TABLE = "ramp-rally holes"  # apart from the best rounds, or one hole would make a course look finished


class Bests:
    def __init__(self, session: Session, round: Round) -> None:
        self.session, self.saved, self.round = session, session.saved, round

    def _name(self, what: object) -> str:
        return f"{self.session.level_name} {what}"

    @property
    def are_kept(self) -> bool:
        """Not for a variant, such as a seed: its holes are others each time. Nor for the editor's."""
        return not self.round.variant and self.session.document is None

    def of(self, number: int) -> int | None:
        best = self.saved.best(TABLE, self._name(number)) if self.are_kept else None
        return None if best is None else round(best)

    @property
    def reached(self) -> int:
        """The number of the furthest hole that a round has come to. A best round means all of them."""
        count = len(self.round.course.holes)
        if self.session.level_name in self.session.records.results:
            return count
        to_go = self.saved.best(TABLE, self._name("to go")) or count  # like any result, lower is better
        return max(1, count + 1 - int(to_go))

    @property
    def is_by_hand(self) -> bool:
        return self.are_kept and self.session.history.live and not self.session.bots.bot_run

    def note_hole_reached(self) -> None:
        round = self.round
        if self.is_by_hand and not round.chosen and round.number > self.reached:
            self.saved.record(TABLE, self._name("to go"), len(round.course.holes) + 1 - round.number)

    def record(self) -> str:
        """Keep the current player's score, if the ball has dropped. Returns any news for the player."""
        round, hole = self.round, self.round.hole
        if hole.state.sunk_at is None or round.knocks or not self.is_by_hand:
            return ""
        if round.assisted:
            return "Paused, helped or changed on the way, so it sets no record" if round.single else ""
        before = self.saved.record(TABLE, self._name(round.number), hole.strokes)
        is_news = round.single if before is None else hole.strokes < before
        return f"★ New best for this hole: {counted(hole.strokes, 'stroke')}" if is_news else ""

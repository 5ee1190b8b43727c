"""The sidebar's page that changes the chosen body. The level reopens from a copy: its file stays as it is."""

from typing import Any

from common.hud import Column
from common.inspector.inspector import ROW_HEIGHT, Inspector, Subject
from common.lab.lab import Lab
from common.levels.errors import LevelError
from common.levels.toml.document import TomlDocument
from common.screens.game import Game
from common.screens.lab.lab_view import Changeable, LabView
from common.screens.lab.style import DIMMED, WIDTH, button, caption
from common.words import capitalised

LEAST_ROWS = 4  # to make room for


class ChangePage(Column):
    def __init__(self, lab: Lab, lab_view: LabView[Any], game: Game[Any, Any]) -> None:
        self.lab, self.lab_view, self.session, self.notify = lab, lab_view, game.session, game.notify
        self.list = Inspector(game.menu, WIDTH, 0)
        self.advice = caption("")
        self.put_back = button("Put all back", self.undo_all, WIDTH)
        self.put_back.opacity = 1 if self.session.document else DIMMED
        super().__init__(self.list, self.advice, self.put_back)
        self.changeable = Changeable()
        self.shown_for: object = None

    @property
    def least_height(self) -> float:
        return (ROW_HEIGHT + self.list.gap) * min(LEAST_ROWS, len(self.changeable.keys))

    def refresh(self) -> None:
        lab = self.lab
        shown_for = (lab.chosen, lab.setup.changes)
        if shown_for == self.shown_for:
            return
        self.shown_for = shown_for
        try:
            read = self.session.document or TomlDocument.read(self.session.level)
            self.document = TomlDocument(read.text, read.file)
            self.changeable = self.lab_view.changeable(self.document, lab.chosen, lab.setup.changes)
        except LevelError as error:  # the file has been moved since it was opened
            self.notify(str(error))
        keys = self.changeable.keys
        self.list.inspect(Subject(lab.chosen, keys, self.changeable.values, self.change))
        self.list.chosen = next((row for row, key in enumerate(keys) if key.name == lab.changed_key), 0)
        self.advice.text = (
            "A change starts the experiment again." if keys else "Choose one of the level's bodies."
        )

    def change(self, key: str, value: object) -> None:
        self.lab.changed_key = key
        self.session.restart()  # a change is worked out from where things start
        self.run_again(self.document.with_changes(self.changeable.changes(key, value)))

    def undo_all(self) -> None:
        if self.session.document:
            self.run_again(None)

    def run_again(self, document: TomlDocument | None) -> None:
        """This page is replaced, with all the other screens, unless the change cannot be made."""
        self.session.playback.paused = True
        try:
            self.session.use_document(document)
        except LevelError as error:
            self.notify(f"That cannot be done. {capitalised(error.problem.partition(':')[0])}.")
        else:
            self.notify("")

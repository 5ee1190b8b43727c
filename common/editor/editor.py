"""The base class of each game's editor: the level as a document, on a stage, with undo.

screen.py has the panels and the keys, and pointer.py has the pointer. They call the methods here.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Generic, TypeVar, cast

from common.editor.camera import EditorCamera
from common.editor.gestures import ANGLE, FINE_ANGLE, FINE_GRID, GRID, Gesture, in_steps
from common.editor.marks import Marks
from common.editor.palette import Choice
from common.input.actions import Handlers
from common.inspector import Command, Subject
from common.levels.advice import Advice
from common.levels.document import Document
from common.levels.errors import LevelError, Place
from common.screens.game import Services
from common.simulation import Point
from common.stage import Stage
from common.storage.editing import Editing
from common.view import Pixel, View
from common.worlds.world import World

Doc = TypeVar("Doc", bound=Document)


class Editor(Generic[Doc]):
    """It is made anew each time that the maker comes back from playing. What must last goes in `state`."""

    usual_heading, usual_pitch = 0.0, 55.0  # degrees, of the camera
    can_turn_view = True
    document: Doc

    def __init__(self, services: Services, editing: Editing, world: World) -> None:
        """A subclass takes only the first two, and chooses the world that lights the stage."""
        self.session, self.menu, self.controls, self.preferences, notices, self.speaker, _ = services
        self.editing, self.draft, self.state = editing, editing.draft, editing.state
        self.notify = notices.notify
        self.stage = Stage(world.light, self.preferences.quality)
        pose = self.state.camera or (0, 0, 0, self.usual_heading, self.usual_pitch, 60)
        self.camera = EditorCamera(pose, self.usual_pitch, self.can_turn_view)
        self.has_read: tuple[str, str] | None = None  # the text and the file name of `document`
        self.unreadable: Advice | None = None  # why the text cannot be shown, if it cannot
        self.advice = Advice("thinking", "")
        self.needs_drawing = True  # whether the panels and the marks are out of date
        self.needs_new_stage = False  # set it to have the whole editor made again, as for another world

    # What a game overrides

    @staticmethod
    def starting_point(rules: Any) -> tuple[int, str | None]:
        """For a level in play: the page to open at and, if it is generated, the text of what is on show."""
        return 0, None

    def choices(self) -> Mapping[str, Sequence[Choice]]:
        """What the palette offers, under its headings."""
        raise NotImplementedError

    def read(self) -> None:
        """Show `document`, which has changed. Raise LevelError only if nothing of it can be shown."""
        raise NotImplementedError

    def press(self, pointer: Pixel) -> Gesture:
        """What a press on the stage does. `state.choice` is what has been chosen in the palette."""
        raise NotImplementedError

    def carry(self, pointer: Pixel) -> Gesture | None:
        """What happens when a choice is dragged from the palette onto the stage."""
        return None

    def subject(self) -> Subject:
        """What the inspector shows."""
        raise NotImplementedError

    def extent(self) -> Sequence[Point]:
        """Points that are all in view when the whole level is."""
        raise NotImplementedError

    def files_used(self) -> Iterable[Path]:
        """The files of the level's things and worlds. Share says which mods they are in."""
        raise NotImplementedError

    def culprit(self, place: Place) -> Point | None:
        """Where a fault is on the stage."""
        return None

    def select_culprit(self, place: Place) -> None:
        """The maker has asked to see a fault."""

    def tools(self) -> list[Command]:
        """Its own buttons in the top bar."""
        return []

    def page_buttons(self) -> list[Command]:
        """Buttons over the stage, for a level that has several parts."""
        return []

    def offers(self) -> list[Command]:
        """Buttons beside the solver's advice."""
        return []

    def own_handlers(self) -> Handlers:
        return {}

    def nudge(self, across: int, down: int) -> bool:
        """An arrow key moves what is selected. Returns whether there is any."""
        return False

    def step_back(self) -> bool:
        """Esc drops the selection, or the like. Returns whether there was any; if not, the menu opens."""
        return False

    def drop_changes(self) -> None:
        """A gesture has been called off, so forget what it has done so far."""

    def draw_marks(self, marks: Marks) -> None:
        """It is called only when something has changed. Set `needs_drawing` to ask for that."""

    def refresh(self, seconds: float) -> None:
        """Bring the stage up to date, in each frame."""

    def ask_solver(self) -> Advice:
        """What the solver has said so far. It is called in each frame."""
        return self.editing.adviser.advice_on(self.draft.text, self.draft.path.name, self.state.page)

    def to_play(self) -> Doc:
        return self.document

    def prepare(self, rules: Any) -> None:
        """The level is about to be played, and this is its simulation."""

    # What a game uses

    @property
    def view(self) -> View:
        return self.camera.view

    @property
    def grid(self) -> float:
        """Units between the places that things snap to."""
        return GRID if self.state.snapping else FINE_GRID

    @property
    def angle_step(self) -> float:
        return ANGLE if self.state.snapping else FINE_ANGLE

    def commit(self, document: Doc, amend: bool = False) -> None:
        """Make a change that can be undone. With `amend`, it is undone together with the last."""
        self.draft.change(document.text, self.focus, amend)
        self.editing.keep()
        self.catch_up()

    def choose(self, key: str) -> None:
        """Choose a thing in the palette, or put it back if it is chosen already."""
        self.state.choice = "" if key == self.state.choice else key

    def pan(self, pointer: Pixel, tap: Callable[[], object] = lambda: None) -> Gesture:
        """The gesture that moves the view."""
        return Gesture(in_steps(pointer, self.camera.pan), tap=tap)

    def fit(self) -> None:
        self.camera.fit(self.extent())

    def switch_snapping(self) -> None:
        self.state.snapping = not self.state.snapping

    # For the screen

    @property
    def focus(self) -> tuple[int, list[Any]]:
        """The page and the selection, which undo and redo bring back."""
        return self.state.page, self.state.selection.copy()

    @property
    def is_behind(self) -> bool:
        """Whether the draft has changed: by an edit, by undo, or in another program."""
        return self.has_read != (self.draft.text, self.draft.path.name)

    def catch_up(self) -> None:
        """Read the draft again, if it has changed."""
        if self.is_behind:
            self.has_read = self.draft.text, self.draft.path.name
            self.document = cast(Doc, self.session.info.document(*self.has_read))
            self.unreadable = None
            self.needs_drawing = True
            try:
                with self.document.locating_errors():
                    self.read()
            except LevelError as error:
                self.unreadable = Advice("fault", str(error))

    def take_step(self, step: Callable[[object], Any]) -> None:
        """Undo or redo."""
        page, self.state.selection = step(self.focus) or self.focus
        is_elsewhere = page != self.state.page
        self.state.page = page
        self.editing.keep()
        self.catch_up()
        if is_elsewhere and not self.unreadable:
            self.fit()

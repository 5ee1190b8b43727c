"""The Move, Tilt and Size modes, which decide the handles that the selected bodies have."""

from collections.abc import Callable
from functools import partial

from common.editor.gestures import Handle
from common.editor.marks import Marks
from common.editor.things import ThingEditor
from common.inspector import Command
from common.levels.toml.document import Changes
from common.view import SCREEN_HEIGHT
from drop_dummy.editor import guides
from drop_dummy.editor.handles import Handles, Turn
from drop_dummy.editor.scene.moving import Carried
from drop_dummy.editor.sizing import size_handles

ICONS = {"Move": "move", "Tilt": "turn", "Size": "expand"}  # of each mode's button
BUTTONS = 50  # pixels that the buttons over the stage take


class Modes:
    def __init__(self, editor: ThingEditor, carried: Callable[[], Carried]) -> None:
        """`carried` gives the selection, with what moves with it."""
        self.editor, self.carried = editor, carried
        self.turning: Turn | None = None  # while a handle is being turned

    @property
    def current(self) -> str:
        """The mode's name. Only one thing at a time can be resized."""
        mode = self.editor.state.own.get("mode", "Move")
        return "Move" if mode == "Size" and len(self.editor.selection) > 1 else mode

    @current.setter
    def current(self, mode: str) -> None:
        self.editor.state.own["mode"] = mode

    def buttons(self) -> list[Command]:
        return [
            Command(name, icon, partial(self.use, name), name == self.current)
            for name, icon in ICONS.items()
            if name != "Size" or len(self.editor.selection) == 1
        ]

    def use(self, mode: str) -> None:
        self.current = mode
        self.bring_into_view()

    def bring_into_view(self) -> None:
        """Back off if a handle is out of reach, as those of a tall thing may be."""
        editor, view = self.editor, self.editor.view
        top, side, _ = editor.camera.covered
        points = [handle.point for handle in editor.handles()]
        pixels = map(view.to_screen, points)
        if not all(side < x < view.width - side and top + BUTTONS < y < SCREEN_HEIGHT for x, y in pixels):
            editor.camera.fit([*points, *editor.extent()])

    def body_handles(self) -> Handles:
        editor = self.editor
        return Handles(self.carried(), editor.view, editor.grid, editor.angle_step, self.turning)

    def handles(self) -> list[Handle]:
        handles = self.body_handles()
        if axes := self.ring_axes():
            return [handles.turner(axis, self.turn_by_handle) for axis in axes]
        if self.current == "Size":
            return size_handles(handles, self.editor.selection[0])
        return [handles.lift(), handles.turner(1, self.turn_by_handle), *handles.arrows()]

    def ring_axes(self) -> list[int]:
        """The axes whose rings are on show."""
        if self.turning:
            return [self.turning.axis]
        return [0, 1, 2] if self.current == "Tilt" else []

    def turn_by_handle(self, turn: Turn) -> Changes:
        self.turning = turn
        return self.carried().turned(turn.axis, turn.degrees)

    def draw_guides(self, marks: Marks) -> None:
        handles = self.body_handles()
        guides.draw_rings(marks, handles, self.ring_axes())
        guides.draw_drop_line(marks, handles)

"""Makes a fairway, an island, an area, a wall or a track from a line that is drawn on the stage."""

import math
from collections.abc import Mapping
from functools import partial

from common.editor.gestures import Gesture
from common.editor.things import ThingEditor
from common.inspector import keys_of
from common.kinematics import Vec
from common.view import Pixel
from ramp_rally.editor import choices, drawing
from ramp_rally.editor.handles import onto_floor
from ramp_rally.editor.picking import floor_under
from ramp_rally.editor.picture import HolePicture
from ramp_rally.rules import Obstacle

SHORTEST_LINE = 2.0  # units; a shorter drag counts as a tap
AREA_WIDTH = 4.0  # units, of an area that is drawn as one line
TRACK_TOLERANCE = 1.5  # units that a track may stray from the line


class LineTool:
    def __init__(
        self, editor: ThingEditor, picture: HolePicture, kinds: Mapping[str, type[Obstacle]]
    ) -> None:
        self.editor, self.picture, self.kinds = editor, picture, kinds
        self.line: list[Vec] = []  # while one is being drawn

    def begin(self, choice: str, pointer: Pixel) -> Gesture:
        self.line = []
        self.extend(pointer)
        finish = partial(self.finish, choice, pointer)
        return Gesture(self.extend, end=finish, tap=finish)

    def extend(self, pointer: Pixel) -> None:
        self.line.append(floor_under(self.editor.view, self.picture.layout, pointer))

    def finish(self, choice: str, start: Pixel) -> None:
        """Make what has been drawn. A tap makes one of the usual size."""
        line, self.line = self.line, []
        if max(math.dist(line[0], place) for place in line) < SHORTEST_LINE:
            self.editor.carry(start)
            return
        is_made = (
            self.add_thing(choice, line, start) if choice in self.kinds else self.add_ground(choice, line)
        )
        if is_made:
            self.editor.state.choice = ""
        else:
            self.editor.notify("That line crosses itself, or bends too tightly. Try again, with wider bends.")

    def add_thing(self, choice: str, line: list[Vec], start: Pixel) -> bool:
        """Returns whether the line would do."""
        editor, grid = self.editor, self.editor.grid
        keys = keys_of(self.kinds[choice])
        if "points" in keys:
            places = drawing.on_grid(drawing.simplified(line, TRACK_TOLERANCE), grid)
            points = choices.track_through(places, partial(onto_floor, layout=self.picture.layout))
            editor.add_thing(choice, {"points": points})
        elif "start" in keys:
            ends = {"start": drawing.snap(line[0], grid), "end": drawing.snap(line[-1], grid)}
            editor.add_thing(choice, editor.new_fields(choice, start) | ends)
        elif corners := drawing.outline_from(line, grid, AREA_WIDTH):
            editor.add_thing(choice, editor.new_fields(choice, start) | {"corners": corners})
        else:
            return False
        return True

    def add_ground(self, choice: str, line: list[Vec]) -> bool:
        """Add an island, or replace the fairway. Returns whether the line would do."""
        editor, hole = self.editor, self.editor.parent
        corners = drawing.outline_from(line, editor.grid)
        if not corners:
            return False
        if choice == choices.ISLAND:
            editor.edit({hole: {"islands": [*editor.fields(hole).get("islands", []), corners]}})
        else:
            editor.edit({hole: {"fairway": corners, **drawing.ends_for(line, corners, editor.grid)}})
        editor.state.selection = []
        return True

"""Ragdoll Maze's editor. `map` is the file as it stands, and `shown` is what is on show during a gesture."""

import inspect
import math
import random
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from common.editor.editor import Editor
from common.editor.gestures import Gesture, Handle, handle_at
from common.editor.marks import FAULT, SELECTED, Marks
from common.editor.palette import Choice
from common.input.actions import Handlers
from common.inspector import Command, Subject
from common.kinematics import ZERO, Box
from common.levels.advice import Advice
from common.levels.errors import LevelError, Place
from common.screens.game import Services
from common.simulation import Point
from common.storage.editing import Editing
from common.view import SCREEN_HEIGHT, Pixel
from common.workers.adviser import THINKING
from common.worlds.world import load_world, world_files
from ragdoll_maze.editor import choices, marking, painting, properties, tools
from ragdoll_maze.editor.picture import BUILDING_TIME, NOWHERE, MazePicture
from ragdoll_maze.editor.selection import Selection
from ragdoll_maze.editor.tiles import TileSet
from ragdoll_maze.editor.tools import TOOLS
from ragdoll_maze.grid import Cell
from ragdoll_maze.levels.drawing import LARGEST, world_in
from ragdoll_maze.levels.generator import read_plan
from ragdoll_maze.levels.maze_file import MazeDocument, build, tiles_by_character
from ragdoll_maze.levels.writing import FLOOR, WALL, Grid, MapText, Sources, characters_in, rows_of
from ragdoll_maze.maze import USUAL_WORLD, Tile
from ragdoll_maze.rules import Run

FOG = (48.0, 110.0)  # units; the editor's camera is much farther off than the game's
GENERATED = 'its mazes are generated. Leave, play it, and choose "Edit this maze" for a copy of one.'
RESTYLED = "The file's own way of drawing could not hold that, so its map now uses the game's characters"


class MazeEditor(Editor[MazeDocument]):
    usual_pitch = 68.0  # degrees
    can_turn_view = False  # the walls have no backs, since the game never looks at those
    map: MapText
    shown: Grid
    picture: MazePicture

    def __init__(self, services: Services, editing: Editing) -> None:
        self.world_name = world_in(editing.draft.text) or USUAL_WORLD
        self.world = load_world("ragdoll_maze", self.world_name)
        light = self.world.light.model_copy(update={"fog_range": FOG})
        super().__init__(services, editing, self.world.model_copy(update={"light": light}))
        if self.stage.quality.name == "low":
            self.stage.shadows.switch_off()  # as in play: the tiles have their shade painted on
        self.characters = tiles_by_character()
        self.tiles = TileSet(self.characters)
        self.selection = Selection(self)
        self.written: MapText | None = None  # the last change, so that it need not be read again
        self.outline: list[Cell] = []  # two corners of what is being dragged out
        self.stroke: list[str] | None = None  # the rows that the solver has been given during a gesture
        self.has_answer = False  # whether it has answered for those
        self.chance = random.Random(f"{self.session.seed} {len(self.draft.undos)}")
        if not self.state.tool:
            self.state.own["tile"] = WALL if WALL in self.tiles else FLOOR
            self.use("Brush")

    @staticmethod
    def starting_point(rules: Any) -> tuple[int, str | None]:
        run: Run = getattr(rules, "solo", rules)  # in a race, the level as one player has it
        if not run.variant:
            return 0, None
        maze = run.maze  # it was generated, so the editor is given a copy
        return 0, f"{maze.tip}\nworld: {maze.world}\n\n{maze.drawn}\n".lstrip()

    def choices(self) -> dict[str, list[Choice]]:
        return choices.palette(TileSet(self.characters))

    # The map

    def read(self) -> None:
        text = self.document.text
        if read_plan(text, LARGEST):
            raise LevelError(GENERATED)
        if self.written and self.written.text == text:
            self.map = self.written
        else:
            self.map = MapText(text, self.characters)
        self.tiles.learn(self.map.grid)
        self.drop_changes()
        self.needs_new_stage |= (world_in(text) or USUAL_WORLD) != self.world_name
        if not hasattr(self, "picture"):
            self.picture = MazePicture(self.shown, self.tiles, self.world)
        elif self.picture.maze.grid.shape != self.shown.shape:
            self.picture.remove()
            self.picture = MazePicture(self.shown, self.tiles, self.world)
            self.fit()
        if self.selection and (np.array(self.state.selection) >= self.size).any():
            self.state.selection = []

    @property
    def size(self) -> Cell:
        return self.shown.shape[1], self.shown.shape[0]

    def drop_changes(self) -> None:
        if hasattr(self, "map"):
            self.shown = self.map.grid
            self.outline = []

    def write(self, grid: Grid | None = None, sources: Sources | None = None) -> None:
        """Put a map into the text, as one step. By default it is the one that a gesture has left on show."""
        self.take(self.map.with_grid(self.shown if grid is None else grid, sources))

    def take(self, changed: MapText) -> None:
        if changed is not self.map:
            self.written = changed
            self.commit(replace(self.document, text=changed.text))
            if changed.was_restyled:
                self.notify(RESTYLED)
        self.drop_changes()

    def resize(self, size: Cell, at_start: bool = False) -> None:
        self.write(*painting.resized(self.map.grid, self.tiles, size, at_start))

    def generate(self, has_tiles: bool) -> None:
        self.write(painting.generated(self.size, has_tiles, self.chance))
        self.notify("Press it again for another. Undo brings yours back.")

    def clear(self) -> None:
        everywhere = ~painting.edge_of(self.shown)
        self.write(painting.painted(self.shown, self.tiles, everywhere, FLOOR))

    def files_used(self) -> Iterable[Path]:
        used = {type(self.tiles[character]) for character in characters_in(self.shown)}
        return [world_files("ragdoll_maze")[self.world_name], *(Path(inspect.getfile(kind)) for kind in used)]

    # The tools

    @property
    def tile(self) -> Tile:
        """The one to paint with."""
        return self.tiles.get(self.state.own["tile"], self.tiles[FLOOR])  # its mod may have been turned off

    def use(self, tool: str) -> None:
        self.state.tool = tool
        self.state.choice = self.tile.character if TOOLS[tool].uses_tile else ""
        if tool not in ("Select", "Look"):
            self.state.selection = []

    def choose(self, key: str) -> None:
        self.state.own["tile"] = key
        self.use(self.state.tool if TOOLS[self.state.tool].uses_tile else "Brush")

    def step_back(self) -> bool:
        had_selection = bool(self.selection)
        self.state.selection = []
        return had_selection

    def own_handlers(self) -> Handlers:
        return self.selection.handlers()

    def nudge(self, across: int, down: int) -> bool:
        if self.selection:
            self.selection.nudge(across, down)
        return bool(self.selection)

    def handles(self) -> list[Handle]:
        return list(tools.edge_handles(self).values())

    def press(self, pointer: Pixel) -> Gesture:
        cell_at, is_on_maze = tools.cell_finder(self, pointer)
        if not is_on_maze:
            for way, handle in tools.edge_handles(self).items():
                if handle_at([handle], self.view, pointer):
                    return tools.resize(self, pointer, way)
        if self.state.tool == "Look" or not is_on_maze:
            return self.pan(pointer, tap=self.step_back)
        if self.state.tool == "Select":
            return self.selection.press(pointer, cell_at)
        return tools.paint(self, pointer, cell_at)

    def carry(self, pointer: Pixel) -> Gesture:
        self.choose(self.state.choice)
        return tools.put(self, pointer, tools.cell_finder(self, pointer)[0])

    # The panels

    def tools(self) -> list[Command]:
        buttons = [
            Command(name, tool.icon, partial(self.use, name), name == self.state.tool)
            for name, tool in TOOLS.items()
        ]
        if self.state.clipboard:
            buttons.append(Command("Paste", "paste", self.selection.paste))
        return buttons

    def page_buttons(self) -> list[Command]:
        return [
            Command("Random maze", "dice", partial(self.generate, False)),
            Command("Random puzzles", "puzzle", partial(self.generate, True)),
            Command("Clear", "bin", self.clear),
        ]

    def subject(self) -> Subject:
        return self.selection.subject() if self.selection else properties.subject(self)

    # The solver

    def ask_solver(self) -> Advice:
        """During a stroke it is asked about the map as it stands, each time that it has found an answer."""
        if self.shown is self.map.grid:
            self.stroke = None
        elif self.has_answer:
            self.stroke = rows_of(self.shown)
        last = self.advice
        advice = self.editing.adviser.advice_on(self.draft.text, self.draft.path.name, self.stroke)
        self.has_answer = advice.found is not None
        if self.has_answer or last.found is None:
            return advice
        # The last answer stays on show until the next, so that the route does not flicker.
        waiting = advice._replace(words=last.words if advice is THINKING else advice.words, found=last.found)
        return last if waiting[:3] == last[:3] else waiting

    def culprit(self, place: Place) -> Point | None:
        return self.picture.maze.middle(place.cell).at_height(0.3) if place.cell else None

    def to_play(self) -> MazeDocument:
        if self.advice.state == "fault":
            try:
                build(self.document)
            except LevelError:  # whose words are for someone who is typing
                raise LevelError(self.advice.words[:1].lower() + self.advice.words[1:]) from None
        return self.document

    # What is shown

    def extent(self) -> list[Point]:
        return [corner.at_height(y) for corner in Box(ZERO, self.picture.maze.size).corners() for y in (0, 1)]

    def refresh(self, seconds: float) -> None:
        if not hasattr(self, "picture"):
            return
        picture = self.picture
        top, side, _ = self.camera.covered
        corners = [Pixel(x, y) for x in (side, self.view.width - side) for y in (top, SCREEN_HEIGHT)]
        is_new = picture.in_view == NOWHERE
        picture.show(self.shown, self.view, corners)
        picture.build(math.inf if is_new else BUILDING_TIME)
        picture.surroundings.refresh(self.view, 0, calm=True)
        if picture.stale:
            self.editing.adviser.wake()  # an idle window draws no frames

    def draw_marks(self, marks: Marks) -> None:
        maze = self.picture.maze
        marking.draw_findings(marks, self.picture, self.advice.found)
        if self.picture.is_flat:
            marking.label_ends(marks, self.picture)
        if (place := self.advice.place) and place.cell:
            marks.path(marking.outline(maze, place.cell, place.cell), FAULT, 3.5)
        if corners := self.outline or self.state.selection:
            marks.path(marking.outline(maze, corners[0], corners[1], 0.45), SELECTED, 3)
        if self.outline:
            marking.label_size(marks, maze, self.outline[0], self.outline[1])
        else:
            marks.handles(self.handles())


EDITOR = MazeEditor

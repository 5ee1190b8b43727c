"""What the palette offers: every character of every tile."""

from dataclasses import replace
from functools import partial

from common.editor.palette import Choice
from common.stage import Model, Solid
from common.stage.looks import StaticLook
from ragdoll_maze.editor.picture import look_of
from ragdoll_maze.editor.tiles import TileSet, kind_name
from ragdoll_maze.levels.drawing import mod_file_of
from ragdoll_maze.maze import Tile
from ragdoll_maze.view.chunk import SQUARE, block_of, track_of

FLOOR_COLOR = "#8d97b4"
TILT = -22  # degrees towards the camera, so that what lies flat can be seen


def pose(tile: Tile, stand: Solid) -> None:
    """Put a sample on a stand, for its picture."""
    holder = look_of(tile, stand)
    holder.rotation = (TILT, -20, 0)
    if isinstance(block := block_of(tile), StaticLook):
        block.copies_at([(0, 0, 0)], holder)
    if isinstance(block, Model) and tile.no_floor:  # a hole's sides are below the ground
        block = replace(block, points=block.points * (1, 0.3, 1))
    floor = None if tile.no_floor or tile.solid else SQUARE.painted(FLOOR_COLOR).moved(y=-0.01)
    for model in (block, floor, track_of(tile)):
        if isinstance(model, Model):
            Solid(model, parent=holder)


def palette(tiles: TileSet) -> dict[str, list[Choice]]:
    """A kind with several characters has a heading of its own. Each key is beside its door."""
    groups: dict[str, list[Tile]] = {"Basics": [], "From mods": [], "Keys and doors": [], "Things": []}
    for tile in (tile for tile in tiles.values() if tile in tiles.family(tile)):
        if mod_file_of(tile):
            group = "From mods"
        elif tile.solid or tile.start or tile.goal or type(tile) is Tile:
            group = "Basics"
        elif tiles.sign_of(tile):
            group = "Keys and doors"
        else:
            group = f"{kind_name(tile)}s" if len(tiles.family(tile)) > 1 else "Things"
        groups.setdefault(group, []).append(tile)
    groups["Basics"].sort(key=lambda tile: (tile.goal, tile.start, not tile.solid))
    groups["Keys and doors"].sort(key=lambda tile: (tiles.sign_of(tile), not tile.gives()))
    return {
        name: [Choice(tile.character, tiles.name_of(tile), partial(pose, tile)) for tile in group]
        for name, group in groups.items()
    }

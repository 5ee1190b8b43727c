"""What the editor knows of each tile. It is all worked out from the tile's rules, so a mod's is known too."""

import inspect
import re

import numpy as np

from common.mods.kinds import snake_case
from common.stage import Model, box
from common.words import capitalised
from ragdoll_maze.grid import DIRECTIONS, Way
from ragdoll_maze.levels.writing import FLOOR, Grid, Mask, characters_in
from ragdoll_maze.maze import Maze, Tile
from ragdoll_maze.rules.run import SAME_TILE

UNKNOWN_COLOR = "#e040c0"
ARROWS = {(0, -1): "↑", (0, 1): "↓", (-1, 0): "←", (1, 0): "→"}
PATROL_ARROWS = {(1, 0): "↔", (0, 1): "↕"}


class Unknown(Tile):
    """Stands in for a character that no tile has, such as one from a mod that is off."""

    def block(self) -> Model:
        return box(1, 0.3, 1).painted(UNKNOWN_COLOR)


class TileSet(dict[str, Tile]):
    """The tiles, by their characters in a Grid."""

    def __init__(self, tiles: dict[str, Tile]) -> None:
        super().__init__({tile.character: tile for tile in tiles.values() if type(tile) is not Tile})
        self[FLOOR] = tiles[FLOOR]

    def __missing__(self, character: str) -> Tile:
        return self.setdefault(character, Unknown(character=character))

    def learn(self, grid: Grid) -> None:
        """Take in any unknown characters that a map has."""
        for character in characters_in(grid) - self.keys():
            self[character] = Unknown(character=character)

    def where(self, grid: Grid, quality: str) -> Mask:
        """The cells whose tiles have a quality, such as "solid"."""
        mask = np.zeros(grid.shape, bool)
        for character, tile in self.items():
            if getattr(tile, quality):
                mask |= grid.view(np.uint32) == ord(character)  # numbers compare far faster than text
        return mask

    def family(self, tile: Tile) -> list[Tile]:
        """The different tiles of its kind, such as the four conveyors."""
        same = [one for one in self.values() if type(one) is type(tile)]
        characters = {one.character for one in same}

        def is_second_spelling(character: str) -> bool:
            usual = character.translate(SAME_TILE)  # such as G for E
            return usual != character and usual in characters

        return [one for one in same if not is_second_spelling(one.character)]

    def way_of(self, tile: Tile) -> Way | None:
        """The way that it points, as a conveyor does, or patrols, as a spook does."""
        ways = {tile.sends(way) for way in DIRECTIONS.values()}
        if len(ways) == 1 and None not in ways:
            return ways.pop()
        if tile.reach and len(self.family(tile)) > 1:
            floor = self[FLOOR]
            hall = Maze("", [[floor] * 3, [floor, tile, floor], [floor] * 3])
            cells = tile.patrol(hall, (1, 1))
            return next((way for way in PATROL_ARROWS if set(cells) == line_through(way)), None)
        return None

    def sign_of(self, tile: Tile) -> str:
        """The shape of a key, or of the key that a door needs."""
        if tile.gives() or tile.admits(frozenset()):
            return tile.gives()
        signs = [one.gives() for one in self.values() if one.gives()]
        return next((sign for sign in signs if tile.admits(frozenset([sign]))), "")

    def name_of(self, tile: Tile) -> str:
        """Such as "Ice", "Key ▲" or "Conveyor ↑"."""
        name, family = kind_name(tile), self.family(tile)
        if len(family) < 2 or tile not in family:
            return name
        if way := self.way_of(tile):
            arrows = ARROWS if tile.sends(way) else PATROL_ARROWS
            return f"{name} {arrows[way]}"
        number = tile.character if tile.character.isdigit() else family.index(tile) + 1
        return f"{name} {self.sign_of(tile) or number}"

    def turned(self, block: Grid, across: Way, down: Way) -> Grid:
        """A copy in which each tile that points has turned: right becomes `across`, and down `down`."""
        result = block.copy()
        for character in characters_in(block):
            tile = self[character]
            if way := self.way_of(tile):
                x, y = (way[0] * across[0] + way[1] * down[0], way[0] * across[1] + way[1] * down[1])
                others = {self.way_of(one): one for one in self.family(tile)}
                result[block == tile.character] = others.get((x, y), others.get((-x, -y), tile)).character
        return result


def line_through(way: Way) -> set[tuple[int, int]]:
    """The cells in a line through the middle of a hall that is three cells each way."""
    return {(1 + way[0] * step, 1 + way[1] * step) for step in (-1, 0, 1)}


def kind_name(tile: Tile) -> str:
    return "Floor" if type(tile) is Tile else capitalised(snake_case(type(tile)).replace("_", " "))


def about(tile: Tile) -> str:
    """The first line of the tile's file, which says what it does."""
    if type(tile) is Tile:
        return "Bare floor. Paint with it to rub things out."
    text = vars(type(tile)).get("__doc__") or inspect.getmodule(type(tile)).__doc__ or ""
    return re.sub(r"\s+", " ", text.partition("\n\n")[0]).strip()

"""Chooses the wall, floor and lamp that a world puts in each cell, and bakes their light and shade."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random

import numpy as np

from common.colors import rgba
from common.levels.errors import LevelError
from common.rotations import Array
from common.simulation import Point
from common.stage import Model, box
from common.worlds.world import World
from ragdoll_maze.grid import Cell
from ragdoll_maze.maze import CELL, Maze
from ragdoll_maze.view.styles import castle, crypt, hedge, ice
from ragdoll_maze.view.styles.parts import Materials

STYLES = {"castle": castle.STYLE, "hedge": hedge.STYLE, "ice": ice.STYLE, "crypt": crypt.STYLE}
CLASSIC_FLOOR = "#1f2748"
VARIANTS = 12  # of each wall and floor
LITTERED = 5  # of those floors
LAMP_EVERY = 5  # cells along a wall
LAMP_PLACE = (0, 0.88, -0.3)  # in its cell
LAMP_REACH, LAMP_STRENGTH = 3.2, 0.9  # units; and how much brighter it makes what is beside it
GLOW = 1.45  # times as bright as its paint, for a flame or a crystal
CORNER_SHADE = 0.5  # how much darker the floor would be with walls all round
# The places, in cells across and down, where a wall shades a point. More are on the side of the moon.
SHADE_FROM = [(-0.2, -0.2), (-0.2, 0.2), (0.2, -0.2), (0.2, 0.2), (-0.6, 0.15), (-0.3, 0.3)]
MOTTLING = 0.07  # how much the floor's brightness varies from place to place
# The block of entities/wall.py as it comes. A world replaces only that, so any edit to the file shows.
STANDARD_WALL = box(CELL, 1.02, CELL, 0.07).moved(y=-0.07).painted("#627da6").grounded(0.95)


def is_standard(block: object) -> bool:
    return (
        isinstance(block, Model)
        and block.points.shape == STANDARD_WALL.points.shape
        and np.allclose(block.points, STANDARD_WALL.points)
        and np.allclose(block.colors, STANDARD_WALL.colors)
    )


def variant_at(cell: Cell) -> int:
    return hash(cell) // 7 % VARIANTS


@lru_cache(256)
def built(make: Callable[..., Model], colors: Materials, variant: int | None = None) -> Model:
    """One of a style's models, with what glows made bright. No camera sees the back of anything."""
    model = (make(colors) if variant is None else make(colors, Random(variant))).without_side((0, 0, 1))
    glows = model.colors[:, 3:] <= 0
    return replace(model, normals=np.where(glows, (0, 1, 0), model.normals)).shaded(np.where(glows, GLOW, 1))


@lru_cache(64)
def littered(floor: Model, litter: Model) -> Model:
    return litter + floor


class Decor:
    def __init__(self, world: World, is_classic: bool) -> None:
        """The classic maze keeps its plain blocks and its dark floor."""
        name = world.style.strip().lower() or "castle"
        if name not in STYLES:
            styles = ", ".join(STYLES)
            raise LevelError(f'the world "{world.name}" has the style "{name}": use one of {styles}')
        self.style = STYLES[name]
        self.is_classic = is_classic
        colors = {key: code for key, code in world.materials.items() if key in Materials._fields}
        self.colors = Materials(**colors)
        if is_classic:
            self.colors = self.colors._replace(floor=CLASSIC_FLOOR)

    def wall(self, cell: Cell) -> Model:
        return built(self.style.wall, self.colors, variant_at(cell))

    def floor(self, cell: Cell, bare: bool) -> Model:
        variant = variant_at(cell)
        floor = built(self.style.floor, self.colors, variant)
        if bare and variant < LITTERED and not self.is_classic:
            return littered(floor, built(self.style.litter, self.colors, variant))
        return floor

    def has_lamp(self, maze: Maze, cell: Cell) -> bool:
        """Whether a wall has one. It needs open ground to shine on, and a wall beside it."""
        column, row = cell
        if (column + 2 * row) % LAMP_EVERY != 3:
            return False
        left, right, front = maze[column - 1, row], maze[column + 1, row], maze[column, row + 1]
        return (left.solid or right.solid or front.solid) and not (left.solid and right.solid and front.solid)

    def lit(self, model: Model, lamps: Sequence[Point]) -> Model:
        """A copy with a pool of light round each lamp."""
        if not lamps:
            return model
        offsets = model.points[:, None] - np.add(lamps, (0, 0, -0.5))
        distances = np.sqrt(np.einsum("plx,plx->pl", offsets, offsets))  # from each point to each lamp
        light = (np.maximum(0, 1 - distances / LAMP_REACH) ** 2).sum(1)
        colors = model.colors.copy()
        tint = np.array(rgba(self.colors.lamp)[:3]) ** 2
        colors[:, :3] += LAMP_STRENGTH * light[:, None] * tint * (0.3 + 0.4 * colors[:, :3])
        return replace(model, colors=colors)


def shaded_in_corners(floor: Model, maze: Maze, is_wall: Array, first: Cell) -> Model:
    """Ambient occlusion. `is_wall` has a 1 for each wall, by [column, row] from the cell `first`."""
    far_left = maze.middle(first)
    places = (floor.points[:, ::2] - far_left) / (CELL, -CELL) + 0.5
    near = np.clip((places[:, None] + SHADE_FROM).astype(int), 0, np.subtract(is_wall.shape, 1))
    x, z = floor.points[:, ::2].T
    mottling = 1 + MOTTLING * np.sin(x * 0.9 + 2 * np.sin(z * 0.7)) * np.sin(z * 1.1 + x * 0.3)
    return floor.shaded(mottling * (1 - CORNER_SHADE * is_wall[near[..., 0], near[..., 1]].mean(1)))

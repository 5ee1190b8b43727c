"""Lets a bot play the maze: it is asked at each cell, and its answer holds down a player's keys."""

from typing import Any

from common.bots.adapter import BotAdapter, Sight, kind_name
from common.bots.process import BotError
from common.simulation import Point
from common.words import counted
from ragdoll_maze.bot_view import Kind, View
from ragdoll_maze.grid import DIRECTIONS, Cell, Spot, beside
from ragdoll_maze.levels import route_file
from ragdoll_maze.puzzle import Piece
from ragdoll_maze.puzzle.nearest import fewest_steps_left
from ragdoll_maze.rules import Run, medals, pilot
from ragdoll_maze.rules.loop_detector import LoopDetector
from ragdoll_maze.rules.state import Aim
from ragdoll_maze.tile import FLOOR, Edge, Tile

SIGHT = 5  # cells each way within which a bot sees the spooks
ANSWERS = (*DIRECTIONS, "wait", "undo")
SLICES = 10  # of the puzzle solver's work at a time: about 2 ms
LEAST_TIME, TIME_A_CELL = 120, 2  # seconds of play in a contest, and more for each cell of floor
NAMES: dict[type, str] = {Tile: "floor", Edge: "wall"}  # the other kinds are named after their classes


class MazeAdapter(BotAdapter):
    function = "steer"
    contest_levels = (
        "classic",
        "01-lock-and-key",
        "pocket-money",
        "02-three-keys",
        "07-mind-the-gap",
        "08-islands",
    )

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.run = run
        self.loop_detector = LoopDetector(run.maze.floor_cells)
        self.visited: set[Spot] = set()
        route_file.recall(run.maze)

    def is_busy(self) -> bool:
        """A bot is told if it is stuck, so the puzzle solver must have made up its mind."""
        puzzle, spot = self.run.maze.puzzle, self.run.state.spot
        if not (puzzle and pilot.can_choose(self.run)) or self.run.chasers:  # a catch would free it
            return False
        return puzzle.think(SLICES, spot) or puzzle.think(SLICES, spot)  # the first may end an older search

    def view(self) -> View | None:
        if self.run.status.outcome == "lost":
            raise BotError(f"it lost: {self.run.status.verdict}".removesuffix(": "))
        if not pilot.can_choose(self.run):
            return None
        maze, state = self.run.maze, self.run.state
        self.spot = state.spot
        moves = self.run.moves(self.spot)
        self.visited.add(self.spot)
        free = {name for name, way in DIRECTIONS.items() if way in moves}
        view = View(self.spot.cell, maze.goal, free, self.spot.bag, self.spooks(), state.elapsed)
        view.tile = self.kind_at(view.cell)
        view.coins = len(self.spot.taken)
        view.stuck = self.run.stuck
        view.chasers = view.spooks & self.chasers()
        view.tiles = {name: self.kind_at(beside(view.cell, way)) for name, way in DIRECTIONS.items()}
        return view

    def kind_at(self, cell: Cell) -> Kind:
        """What a player would see on a cell now."""
        maze, board = self.run.maze, self.run.board
        tile = board.tiles(cell)[-1]
        is_taken = (cell in board.taken and tile.lies_on_floor) or tile.gives() in board.bag
        if (home := board.piece_at(cell)) is not None:
            tile = maze.homes[home]
        elif is_taken or isinstance(tile, Piece) or (tile is maze[cell] and cell in maze.roamers):
            tile = FLOOR  # what the map has here has been picked up, or has moved off
        has_fallen = tile.is_puzzle and board.is_hole(cell)
        kind = Kind("hole" if has_fallen else NAMES.get(type(tile)) or kind_name(tile))
        kind.character = "#" if tile is maze.edge else tile.character
        return kind

    def spooks(self) -> set[Cell]:
        """The cells in sight that have a spook or a chaser on them."""
        maze = self.run.maze
        if not (maze.roamers or maze.homes or self.run.patrolling):
            return set()
        column, row = self.spot.cell
        sight = range(-SIGHT, SIGHT + 1)
        near = {(column + across, row + down) for across in sight for down in sight}
        homes = {home for cell in near for home in maze.visitors.get(cell, ())} & maze.roamers
        keys = (homes - self.run.displaced) | self.run.patrolling
        patrols = {maze.cell_at(self.run.place_of(key, self.run.elapsed)) for key in keys}
        return near & (patrols | self.chasers())

    def chasers(self) -> set[Cell]:
        homes = [home for home, piece in self.run.maze.homes.items() if not piece.blocks]
        return {self.run.board.piece(home)[0] for home in homes}

    def understand(self, answer: Any, shown: str) -> str:
        if answer not in ANSWERS:
            words = '"up", "down", "left", "right", "wait" or "undo"'
            raise BotError(f"steer() returned {shown}, and must return {words}")
        if self.run.stuck and answer != "undo":
            raise BotError("it went where there is no way out")
        self.loop_detector.note(self.spot, is_waiting=answer not in DIRECTIONS)
        return str(answer)

    def sight(self, view: View, order: str | None) -> Sight:
        def ahead(name: str) -> Point:
            return self.run.maze.middle(beside(view.cell, DIRECTIONS[name])).at_height(0)

        free = [name for name in DIRECTIONS if name in view.open]
        seen: dict[str, object] = {
            "cell": view.cell,
            "goal": view.goal,
            "open": ", ".join(free) or "nothing",
            "tile": view.tile,
        }
        seen |= {f'tiles["{name}"]': kind for name, kind in view.tiles.items()}
        extras = {
            "bag": " ".join(sorted(view.bag)),
            "coins": view.coins,
            "spooks": " ".join(map(str, sorted(view.spooks))),
            "chasers": " ".join(map(str, sorted(view.chasers))),
            "stuck": view.stuck,
        }
        seen |= {name: value for name, value in extras.items() if value}
        arrow = (self.run.maze.middle(view.cell).at_height(0), ahead(order)) if order in DIRECTIONS else None
        words = {name: str(value) for name, value in seen.items()}
        return Sight(f"at {view.cell}, open: {words['open']}", words, list(map(ahead, free)), arrow)

    def place(self) -> Point:
        return self.run.doll.position.at_height(0)

    def scene(self) -> int:
        return self.run.state.round

    def obey(self, order: str) -> None:
        run, state = self.run, self.run.state
        if order == "undo" and run.can_step_back:
            run.step_back()
        elif order == "undo":  # like a player's Start again, but the clock runs on
            state.spot = Spot(state.spot.cell)
            state.found = {}
            run.send_to(run.start)
        if order in DIRECTIONS or state.spot.way:  # on ice or a belt, it cannot wait
            pilot.set_off(run, state.spot.way or DIRECTIONS[order])
        else:
            state.aim = Aim(state.spot.cell, state.time + pilot.BUMP)

    def hold(self) -> None:
        pilot.hold_keys(self.run)

    def is_finished(self) -> bool:
        return self.run.state.won

    def time_allowed(self) -> float:
        return LEAST_TIME + TIME_A_CELL * self.run.maze.floor_cells

    def efficiency(self) -> float:
        """The time of the shortest route at top speed, over the bot's."""
        best = medals.route_time(self.run.maze) or 1.0  # a mod's maze may have no known route
        return best / max(best, self.run.elapsed)

    def share_done(self) -> float:
        maze = self.run.maze
        if len(maze.best_route) < 2:  # the solver knows no way out, so count the cells that it explored
            return max(0, len({spot.cell for spot in self.visited}) - 1) / maze.floor_cells
        steps = len(maze.best_route) - 1
        return 1 - fewest_steps_left(maze, self.visited) / steps

    def progress(self) -> str:
        return f"{self.run.state.elapsed:.1f}s, {counted(self.run.state.moves, 'step')}"

"""Plays a Board's moves in real time: pushing, flying, the board's ticks, and stepping back."""

import itertools
import math
from typing import TYPE_CHECKING

from common.kinematics import ZERO, Vec
from common.simulation import STEP
from ragdoll_maze.entities import ragdoll
from ragdoll_maze.grid import DIRECTIONS, STAY, Way, beside, steps_between
from ragdoll_maze.maze import CELL, forward
from ragdoll_maze.puzzle import TICK, Board, PuzzleTile
from ragdoll_maze.rules.state import Glide

if TYPE_CHECKING:
    from ragdoll_maze.rules.run import Run

LEAN_TIME = 0.14  # seconds of leaning on a crate before it moves
DRAG_LEAN_TIME = 0.24  # the same, when the ragdoll is dragged
SQUARELY = 0.82  # the least share of a push that must be towards the crate; two keys at once give 0.71
FIRMLY = 0.4  # the least strength of that push, out of 1
TOUCHING = 0.25  # units between the ragdoll and a crate's cell
PUSH_GAP = 0.06  # units between the ragdoll and the crate's cell at the end of a push
PUSH_TIME = 0.4  # seconds to push a crate one cell
SLIDE_TIME = 0.16  # seconds for each cell that it then goes on by itself
FLIGHT_TIME = 0.3  # seconds for each cell of a flight
FLIGHT_HEIGHT = 1.9  # units
TAKE_OFF = CELL / 5  # units short of a springboard's middle at which a flight begins
LANDING_SPEED = 0.5  # the share of its speed that the ragdoll keeps after a flight
GRACE = 0.85  # seconds; the longest that the board waits for a step before it ticks anyway
MOST_STEPS_BACK = 200


def play(run: "Run", way: Way) -> bool:
    """Make a move on the board, if it can be made, and start its glide, its slides and its sounds."""
    state, before = run.state, run.state.spot
    board = run.board_at(before)
    if before.way and way != before.way and before.way in run.moves(before):
        return False
    if not board.step(way):
        return False
    after = board.spot
    middle = run.maze.middle(board.entered)
    is_flight = steps_between(before.cell, board.entered) > 1
    is_whirled = board.was_caught or board.turned_back or after.cell != board.entered
    if way != STAY and not before.way and is_lasting(board):
        state.steps_back = (*state.steps_back, before)[-MOST_STEPS_BACK:]
    slide_pieces(run, board)
    if board.has_pushed:
        state.pushes += 1
        end = middle + forward(way) * (CELL / 2 - ragdoll.RADIUS - PUSH_GAP)  # still up against the crate
        state.glide = Glide(run.doll.position, middle if after.way else end, state.time, PUSH_TIME, 0, way)
    elif is_flight:
        seconds = FLIGHT_TIME * steps_between(before.cell, board.entered)
        state.glide = Glide(run.doll.position, middle, state.time, seconds, FLIGHT_HEIGHT, way)
    if is_whirled:
        run.send_to(after.cell, run.doll.position if way == STAY else middle, keep_glide=True)
    state.spot_before, state.spot = before, after
    state.changed_at = state.time
    state.next_tick = min(state.next_tick + TICK, state.time + GRACE)
    if way != STAY:
        state.aim = None
        state.moves += 1
    state.found |= dict.fromkeys(after.bag - before.bag, state.time)
    for sound in sounds_of(run, board, is_flight):
        run.emit(sound)
    return True


def sounds_of(run: "Run", board: Board, is_flight: bool) -> list[str]:
    """A move's sounds, each once: those that hooks emitted, and those of the tiles that took effect."""
    before, sounds = board.before, board.sounds.copy()
    if board.cell != board.entered or board.bag != before.bag or (board.way and not before.way):
        sounds += [tile.sound for tile in run.board_at(before).tiles(board.entered) if not tile.is_puzzle]
    if is_flight:
        sounds += [tile.sound for tile in board.tiles(before.cell)]
    return [sound for sound in dict.fromkeys(sounds) if sound]


def is_lasting(board: Board) -> bool:
    """Whether a move may be one that cannot be undone by walking back."""
    before = board.before
    has_gained = (board.bag, board.taken) != (before.bag, before.taken)
    has_noted = board.notes.keys() - dict(before.notes)
    is_carried = board.way or board.cell != board.entered
    tiles = [tile for tile in board.tiles(board.entered) if isinstance(tile, PuzzleTile)]
    will_change = any(type(tile).on_leave is not PuzzleTile.on_leave for tile in tiles)  # as it steps off
    is_undone = board.was_caught or board.turned_back
    return bool(has_gained or has_noted or is_carried or will_change or board.has_pushed) and not is_undone


def slide_pieces(run: "Run", board: Board) -> None:
    """Note when each piece that has moved is to be drawn where."""
    state, maze = run.state, run.maze
    state.slides = {home: slide for home, slide in state.slides.items() if slide[-1][0] > state.time}
    for home, path in board.paths.items():
        places = [maze.middle(cell) for cell, _ in itertools.groupby(path)]
        if not board.was_caught:
            places[-1] += maze.homes[home].offset(board.piece(home)[1])
        first_step_time = PUSH_TIME if maze.homes[home].blocks else TICK
        slide = [(state.time, run.shown_place(home, state.time))]
        for number, place in enumerate(places):
            cells = max(1, round((place - slide[-1][1]).length / CELL))
            seconds = SLIDE_TIME * cells if number else first_step_time
            slide.append((slide[-1][0] + seconds, place))
        state.slides[home] = tuple(slide)


def glide(run: "Run", motion: Glide) -> None:
    """A step of a push or a flight, which the player cannot steer."""
    state, doll = run.state, run.doll
    share = min(1, (state.time - motion.began) / motion.seconds)
    doll.position = motion.start.blended(motion.end, share)
    doll.velocity = ((motion.end - motion.start) * (1 / motion.seconds)).capped(ragdoll.TOP_SPEED)
    state.next_tick = state.time + GRACE
    if state.trip:  # it vanishes when it has landed
        state.trip = state.trip._replace(began=state.time)
    if share == 1:
        state.glide = None
        doll.velocity *= LANDING_SPEED if motion.height else 0
        if motion.height and not state.trip:
            run.emit("shuffle")


def leaning_way(run: "Run", push: Vec) -> Way | None:
    """The way in which the ragdoll is leaning squarely on a piece, if it is."""
    spot = run.state.spot
    off_middle = run.doll.position - run.maze.middle(spot.cell)
    for way in DIRECTIONS.values():
        is_square = push.dot(forward(way)) > max(FIRMLY, SQUARELY * push.length)
        if is_square and off_middle.dot(forward(way)) > CELL / 2 - ragdoll.RADIUS - TOUCHING:
            cell = beside(spot.cell, way)
            return way if run.board.piece_at(cell) is not None and run.board.is_blocked(cell) else None
    return None


def before_walking(run: "Run", push: Vec) -> None:
    """Make the moves that need no crossing into another cell: a push, a flight, or a tick."""
    state, spot = run.state, run.state.spot
    way = None if spot.way else leaning_way(run, push)
    way_before, seconds = state.leaning
    seconds = seconds + STEP if way and way == way_before else 0.0
    state.leaning = (way, seconds)
    if way and seconds >= (LEAN_TIME if run.target is None else DRAG_LEAN_TIME) and play(run, way):
        state.leaning = (way, 0.0)
    elif spot.way:  # it is being carried, so the board does not tick by itself
        state.next_tick = max(state.next_tick, state.time + TICK)
        is_thrown = run.board.stride(spot.cell, spot.way) != beside(spot.cell, spot.way)
        if is_thrown and (run.maze.middle(spot.cell) - run.doll.position).dot(forward(spot.way)) < TAKE_OFF:
            play(run, spot.way)
    elif not state.elapsed or run.safe or math.isinf(state.next_tick):  # ticks have not begun
        state.next_tick = state.time + GRACE
    elif state.time >= state.next_tick and run.maze.tickers:
        play(run, STAY)


def step_back(run: "Run") -> None:
    """Go back to before the last push, or other move that cannot be walked back. The clock runs on."""
    state = run.state
    spot = state.steps_back[-1]
    state.steps_back = state.steps_back[:-1]
    state.spot_before, state.spot = state.spot, spot
    state.changed_at = state.time
    state.found = {thing: time for thing, time in state.found.items() if thing in spot.bag}
    state.glide = state.trip = state.aim = run.target = None
    state.slides = {}
    state.next_tick = math.inf
    state.leaning = (None, 0.0)
    run.doll.position = run.doll.previous = run.maze.middle(spot.cell)
    run.doll.velocity = ZERO
    run.emit("warp", 0.5)

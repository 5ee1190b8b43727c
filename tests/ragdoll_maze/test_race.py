"""A race for two, with no window: it is fair, nobody is pushed into a wall, and it can always be finished."""

import random

import pytest

from common.kinematics import ZERO, Vec, toward
from common.simulation import STEP
from ragdoll_maze.__main__ import INFO
from ragdoll_maze.entities import ragdoll
from ragdoll_maze.levels import maze_file
from ragdoll_maze.race import barging
from ragdoll_maze.race.rules import COUNTDOWN, HEAD_START, LOST_TIME, Race
from ragdoll_maze.rules import Run, pilot
from tests.helpers import advance

CORRIDOR = "##############\n#S..........G#\n##############"
RIGHT, LEFT = Vec(1, 0), Vec(-1, 0)


def race_in(text, seconds=COUNTDOWN + HEAD_START):
    race = Race(Run(maze_file.parse(text, "")))
    advance(race, seconds + STEP)
    return race


def put(race, *columns):
    for run, column in zip(race.runs, columns, strict=True):
        run.doll.position = race.maze.middle((column, 1))


def knocked(race):
    return [racer.knocked_at > 0 for racer in race.racers]


def test_nobody_moves_before_the_start_and_equal_play_is_a_dead_heat():
    race = race_in(CORRIDOR, 0)
    places = [run.doll.position for run in race.runs]
    for player in (0, 1):
        race.tilt(player, RIGHT)
        race.lunge(player)
    advance(race, COUNTDOWN - 2 * STEP)
    assert [run.doll.position for run in race.runs] == places and race.commands == 0
    advance(race, 6)
    assert race.winners == [0, 1] and knocked(race) == [False, False] and 4 < race.elapsed < 5
    race.restart()
    assert [run.doll.position for run in race.runs] == places[::-1]


@pytest.mark.parametrize("first", [0, 1])
def test_who_is_knocked_over(first):
    def after(ways, gap=2, lunge=False):
        race = race_in(CORRIDOR)
        put(race, *[4, 4 + gap][:: -1 if first else 1])
        race.tilt(first, ways[0])
        race.tilt(1 - first, ways[1])
        if lunge:
            race.lunge(first)
        advance(race, 1)
        return knocked(race)[:: -1 if first else 1]

    assert after((RIGHT, ZERO)) == [False, True]
    assert after((RIGHT, LEFT)) == [True, True]
    assert after((RIGHT, RIGHT), gap=1) == [False, False]
    assert after((RIGHT, RIGHT), gap=1, lunge=True) == [False, True]
    assert after((ZERO, ZERO), lunge=True) == [False, False]


def test_a_key_is_ones_own_and_a_beaten_player_starts_again():
    race = race_in("#######\n#KS.DG#\n#######")
    race.tilt(0, LEFT)
    advance(race, 1)
    assert [len(run.state.spot.bag) for run in race.runs] == [1, 0]
    race.runs[0].lose()
    race.tilt(0, ZERO)
    race.tilt(1, RIGHT)
    advance(race, LOST_TIME + 0.1)
    assert race.is_on and [run.state.spot.cell for run in race.runs] == [(2, 1), (3, 1)]
    assert not race.runs[0].is_over


def follow_solver(race, player):
    run = race.runs[player]
    if run.stuck:
        race.step_back(player)
    route = run.maze.solver.shortest(run.state.spot)
    way = next((way for way, spot in run.moves(run.state.spot).items() if route[1:2] == [spot]), (0, 0))
    column, row = run.state.spot.cell
    race.tilt(player, pilot.keys_toward(run, run.maze.middle((column + way[0], row + way[1]))))


@pytest.mark.parametrize(("level", "runner"), [("classic", 0), ("03-thin-ice", 1)])
def test_a_bully_who_is_always_in_the_way_cannot_stop_the_other_finishing(level, runner):
    race, knocks = Race(INFO.load(INFO.find_level(level), 1)), set()
    run, bully = race.runs[runner], race.runs[1 - runner]
    while not race.winners:
        assert race.time < 90
        follow_solver(race, runner)
        if race.time >= race.racers[runner].safe_until and run.doll.velocity.length:
            ahead = run.doll.position + run.doll.velocity.capped(
                0.3
            )  # no real player could be there so often
            if (ahead - race.maze.middle(race.maze.goal)).length > 3:
                bully.doll.position = ahead
        race.lunge(1 - runner)
        advance(race, 0.05)
        knocks.add(race.racers[runner].knocked_at)
    assert race.winners == [runner] and len(knocks) > 3


BRAWLS = [
    "#######\n#S....#\n#####G#\n#######",
    "#######\n#S~~.O#\n#.>v#.#\n#W..PK#\n#D#P###\n#G#####\n#######",
    "########\n#S.&.:$#\n#.U#.._#\n#...#.##\n#F..#IG#\n########",
]


@pytest.mark.parametrize("text", BRAWLS)
def test_a_brawl_puts_nobody_in_a_wall_and_replays_from_a_snapshot(text):
    def brawl(race, chance, turns):
        for _ in range(turns):
            for player, run in enumerate(race.runs):
                other = race.runs[1 - player].doll.position - run.doll.position
                race.tilt(player, toward(other.heading + chance.gauss(0, 70)))
                if chance.random() < 0.3:
                    race.lunge(player)
                if chance.random() < 0.02:
                    race.step_back(player)
            for _ in range(25):
                race.step()
                for run in (run for run in race.runs if barging.is_there(run)):
                    near = run.maze.under(run.doll.position, ragdoll.RADIUS / 2)
                    assert not any(run.maze[cell].solid for cell in near)
        return [(run.doll.position, run.state.spot) for run in race.runs], race.racers

    race = race_in(text)
    brawl(race, random.Random(1), 70)
    assert any(knocked(race))
    kept = race.snapshot()
    ending = repr(brawl(race, random.Random(2), 15))
    race.restore(kept)
    assert repr(brawl(race, random.Random(2), 15)) == ending


def test_a_reload_keeps_the_maze_the_clock_and_both_places():
    solo = INFO.load(INFO.find_level("plain-endless"), 5)
    solo.go_to(3)
    race = Race(solo)
    for _ in range(100):
        follow_solver(race, 0)
        advance(race, 0.05)
    again = Race(INFO.load(INFO.find_level("plain-endless"), 5))
    again.resume_after_reload(race, level_changed=False)
    assert again.maze.cells == race.maze.cells and again.elapsed == race.elapsed
    spots = [run.state.spot for run in race.runs]
    assert [run.state.spot for run in again.runs] == spots and spots[0] != spots[1]


def test_a_wedged_crate_is_ones_own_and_a_step_back_frees_it():
    race = race_in("########\n#......#\n#S.&_.##\n#####I##\n#####G##\n########")
    race.tilt(0, RIGHT)
    advance(race, 4)
    race.tilt(0, ZERO)
    wedged, other = race.runs
    wedged.think()
    assert wedged.stuck and not other.stuck and not other.state.spot.pieces
    race.step_back(0)
    assert not wedged.stuck and wedged.board.piece_at((4, 2)) and wedged.elapsed == other.elapsed

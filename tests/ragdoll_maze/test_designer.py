"""Endless with tiles: its rooms, the mazes that are made of them, and the records of the plain Endless."""

import hashlib
from functools import partial

import pytest

from common.storage.records import Records
from common.storage.saved import Saved
from ragdoll_maze.__main__ import INFO
from ragdoll_maze.levels import designer, maze_file, rooms
from ragdoll_maze.rules import Run, pilot
from tests.helpers import command
from tests.mods import write_mod

parse = partial(maze_file.parse, name="")
PLAN = INFO.load(INFO.find_level("endless"), 0).plan


def design(seed, number, size=None):
    return designer.Design(*(size or PLAN.size(number)), seed, number, parse)


@pytest.mark.parametrize("idea", [idea for idea in rooms.IDEAS if idea.has_rooms], ids=lambda idea: idea.name)
def test_every_room_can_be_crossed_and_traps_nobody_who_cannot_step_back(idea):
    for room in rooms.rooms_in(idea.easy) + rooms.rooms_in(idea.hard):
        assert designer.crossing(room, parse), room
        assert [len(row) for row in room] == [rooms.WIDTH] * rooms.HEIGHT
        for side in (0, -1):  # one gap in each wall, in line with a passage
            assert [down for down, row in enumerate(room) if row[side] != "#"] in ([0], [2], [4])
        assert "U" not in room[0] + room[-1] + "".join(row[1] + row[-2] for row in room)
        if not set("&:F") & set("".join(room)):
            maze = parse(designer.alone(room))
            spots = maze.best_route[:1]
            for spot in spots:
                assert (maze.puzzle or maze.solver).steps_left(spot) is not None, room
                spots += {after._replace(notes=frozenset()) for after in maze.moves(spot).values()} - {*spots}


def test_each_maze_brings_in_an_idea_and_its_route_goes_through_all_its_rooms():
    for seed in range(2):
        for number in range(1, 19):
            plan = design(seed, number)
            maze = plan.maze()
            assert maze.known_route, (seed, number)  # in a puzzle, the solver has accepted the design's
            assert number > len(rooms.IDEAS) or maze.tip == rooms.IDEAS[number - 1].tip
            assert {*plan.ideas} <= {*rooms.IDEAS[:number]}
            cells = {spot.cell for spot in maze.known_route}
            assert all({room.way_in, room.way_out} <= cells for room in plan.rooms)
            assert maze.known_route[-1].bag == {tile.gives() for tile in maze.kinds} - {""}


@pytest.mark.parametrize("size", [(5, 5), (13, 7), (15, 7), (301, 5), (5, 61), (61, 7), (301, 301)])
def test_any_size_has_a_route(size):
    for number in (1, 12, 40)[-1 if size == (301, 301) else 0 :]:
        maze = design(number, number, size).maze()
        assert (maze.columns, len(maze.rows)) == size and maze.known_route


@pytest.mark.parametrize("number", [10, 14])
def test_a_maze_with_spooks_or_a_chaser_can_be_played(number):
    assert pilot.play(Run(design(1, number, (29, 7)).maze()))


def test_a_seed_gives_the_same_mazes_on_every_python():
    """If this changes, stored best times belong to other mazes: give the new ones another plan."""
    maps = "".join(design(2027, number).text.partition("\n")[2] for number in range(1, 21))
    assert hashlib.sha256(maps.encode()).hexdigest()[:12] == "b102959b55e8"


def test_a_mod_that_takes_a_rooms_character_leaves_a_way_through(tmp_path):
    rock = "from ragdoll_maze.maze import Tile\nclass Rock(Tile):\n    characters = 'UZ_$'\n    solid = True"
    write_mod(tmp_path / "rocks", {"ragdoll_maze/entities/rock.py": rock})
    result = command("ragdoll_maze", "--check", "endless", "--seed", 1, "--mod", tmp_path / "rocks")
    assert ": ok" in result.stdout, result.stdout + result.stderr


def test_the_records_of_the_old_endless_go_with_its_mazes(tmp_path):
    (own := tmp_path / "endless.txt").write_text("generate 11x7, growing by 4x2")

    def record_name(level):
        run = INFO.load(level, 7)
        records = Records(INFO, Saved(pytest.fail), run)
        return f"{records.name_of(level, run).removesuffix(records.mod)} {run.variant}"

    assert record_name(INFO.find_level("plain-endless")) == record_name(own) == "endless seed 7 maze 1"
    assert record_name(INFO.find_level("endless")).endswith(" seed 7 maze 1 with tiles")

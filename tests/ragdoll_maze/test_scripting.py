"""Tiles that remember and change the maze."""

import pytest

from common.levels.errors import LevelError, NotProvedError
from tests.helpers import advance
from tests.mods import info_of, load, using, write_mod
from tests.ragdoll_maze.walking import walk

THINGS = """
from common.kinematics import Vec
from ragdoll_maze.entities.key import Key
from ragdoll_maze.entities.spook import Spook
from ragdoll_maze.entities.wall import Wall
from ragdoll_maze.maze import Tile

class Pad(Tile):
    characters = "1"
    reach = 0.6
    _visits: list = []
    def touch(self, run, cell):
        self._visits.append(cell)

class Builder(Tile):
    characters = "2"
    def on_key(self, run, key):
        if key == "b":
            run.add(Wall(cell=(4, 1)))
        if key == "x":
            run.remove(run.at((4, 1)))
        if key == "k":
            run.add(Key(cell=(3, 1), character="J"))
        if key == "s":
            run.add(Spook(cell=(5, 1)))
        if key == "p":
            run.at((4, 1)).cell = (5, 1)
        if key == "h":
            run.at(run.maze.cell_at(run.doll.position)).solid = True
        if key == "w":
            run.win("Too easy")

class Chest(Tile):
    characters = "3"
    reach = 0.6
    def touch(self, run, cell):
        run.remove(self)
        run.add(Pad(cell=(self.cell[0] + 2, self.cell[1])))

class Ticker(Tile):
    characters = "4"
    def on_step(self, run):
        self.roll = run.chance.random()
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    mod = write_mod(tmp_path_factory.mktemp("mod"), {"ragdoll_maze/entities/things.py": THINGS})
    with using(mod):
        yield mod


@pytest.fixture
def hall(folder):
    def hall(*rows, seed=0):
        rim = "#" * (len(rows[0]) + 2)
        (folder / "hall.txt").write_text("\n".join([rim, *(f"#{row}#" for row in rows), rim]))
        return load("ragdoll_maze", folder / "hall.txt", seed)

    return hall


def visits(run):
    return [len(pad._visits) for pad in run.find("pad")]


def test_each_cell_has_its_own_memory_through_restart_and_reload(hall):
    run = hall("S1.1.1G")
    walk(run, "r r l r r")
    assert visits(run) == [2, 1, 0]
    reloaded = hall("S1.1.1G")
    reloaded.resume_after_reload(run, level_changed=False)
    assert visits(reloaded) == [2, 1, 0]
    edited = hall("S....1G")
    edited.resume_after_reload(run, level_changed=True)
    assert visits(edited) == [0] and edited.state.spot.cell == (4, 1)
    run.restart()
    assert visits(run) == [0, 0, 0]


def test_walls_can_be_removed_built_and_moved(hall):
    run = hall("S2.#...G")  # it opens, although the solver finds no route
    with pytest.raises(NotProvedError, match="Builder"):
        info_of("ragdoll_maze").check(run)
    for keys, reached in (("", 3), ("x", 6), ("xb", 3), ("xbx", 6), ("p", 4), ("xbp", 4)):
        run.restart()
        for key in keys:
            run.press(key)
        walk(run, "rrrrr")
        assert run.state.spot.cell == (reached, 1), keys


def test_built_in_tiles_work_when_they_are_added(hall):
    run = hall("S2.....G")
    run.press("k")
    run.press("s")
    walk(run, "rr")
    assert run.state.spot.bag == {"▲"}
    advance(run, 6)
    assert run.state.spot.cell == run.start


def test_a_tile_that_turns_solid_under_the_ragdoll_lets_it_out(hall):
    run = hall("S2.....G")
    walk(run, "rr")
    run.press("h")
    walk(run, "r l")
    assert run.state.spot.cell == (4, 1)


def test_a_maze_with_no_gate_can_be_won_outright(hall):
    run = hall("S2...")
    run.press("w")
    assert run.state.won and run.status.verdict == "Too easy"
    with pytest.raises(LevelError, match="no goal"):
        hall("S....")


def test_a_removed_tile_still_knows_where_it_was(hall):
    run = hall("S3....G")
    before = run.snapshot()
    walk(run, "rrr")
    assert [pad._visits for pad in run.find("pad")] == [[(4, 1)]] and not run.find("chest")
    run.restore(before)
    assert not run.find("pad") and len(run.find("chest")) == 1


def test_chance_follows_the_seed_and_a_rewind(hall):
    def roll(run):
        advance(run, 0.1)
        return run.find("ticker")[0].roll

    run = hall("S4G", seed=5)
    first, snapshot, second = roll(run), run.snapshot(), roll(run)
    run.restore(snapshot)
    assert roll(run) == second != first == roll(hall("S4G", seed=5)) != roll(hall("S4G", seed=6))


def test_a_huge_maze_keeps_only_the_tiles_that_have_changed(hall):
    run = hall("S1" + "." * 297, *["." * 299] * 297, "." * 298 + "G")
    walk(run, "rrr")
    assert len(run.things.live) <= 2 and list(run.snapshot().memory.changes) == [(2, 1)]


def test_too_many_stepping_tiles_are_refused_at_once(hall):
    with pytest.raises(
        Exception, match=r"2,100 things in this level have on_step\(\), and the limit is 2,000"
    ):
        hall("SG" + "." * 98, *["4" * 100] * 21)

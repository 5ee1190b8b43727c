"""Generated holes, and the rounds that are made of them."""

import gc
import hashlib
import json
import time
from datetime import date

import pytest

from common.levels import seeds
from common.levels.errors import LevelError
from ramp_rally.levels import course_file, solver
from ramp_rally.levels.generating import supply as supplies
from ramp_rally.levels.generating.choosing import design
from ramp_rally.levels.generating.pieces import read_kit
from ramp_rally.levels.generating.writing import hole_text
from ramp_rally.rules import Layout
from tests.helpers import command
from tests.mods import load, using, write_mod
from tests.ramp_rally.caddie import course

# Between them, these holes have every piece.
SEEDS = (0, 0, 2, 3, 6, 7, 8, 9, 11, 21, 23, 26, 28, 29, 30, 34, 37, 42, 45, 59, 62, 64, 65, 83, 204, 345)
NUMBERS = (1, 10, 15, 52, 43, 20, 57, 34, 48, 58, 12, 3, 17, 54, 31, 59, 50, 6, 46, 24, 15, 29, 6, 12, 5, 5)
PIECE = """[[hole]]
name = "Post"
themes = ["sand", "water", "hills", "farm", "ice", "pinball", "works", "stunts"]
strokes = 1
tee = [0, 0]
cup = [10, 0]
fairway = [[0, -4], [0, 4], [10, 4], [10, -4]]
bumper = [{ position = [5, 2] }]
"""


@pytest.fixture
def proofs(monkeypatch):
    """Stands in for the solver, and lists the holes that it is given."""
    given = []
    monkeypatch.setattr(supplies, "solve", lambda hole, advice: given.append(hole.layout.name) or [None])
    return given


def finish_hole(round, *strokes):
    round.tee_off()
    for hole, count in zip(round.holes, strokes, strict=True):
        hole.state.strokes, hole.state.sunk_at = count, 0.0
    round.waited = 2
    round.step()


def test_a_seed_gives_the_same_valid_holes_everywhere_and_they_use_every_piece():
    kit, samples = read_kit(), zip(SEEDS, NUMBERS, strict=True)
    designs = [design(kit, seed, number, 1) for seed, number in samples]
    texts = list(map(hole_text, designs))
    assert hashlib.sha256("".join(texts).encode()).hexdigest()[:12] == "744dc2304621", (
        "the seeds' holes have changed"
    )
    used = {name for one in designs for name in one.pieces.split(", ")}
    assert used == {piece.keys.name for piece in kit.tees + kit.middles + kit.greens}
    layouts = [course_file.parse(text, "").holes[0][0] for text in texts]
    assert not any(layout.is_large for layout in layouts)
    early, late = ([design(kit, seed, number, 1).par for seed in range(20)] for number in (2, 60))
    assert sum(late) > sum(early) + 20


def test_each_hole_is_proved_before_it_is_played_and_the_solvers_strokes_make_par():
    round = load("ramp_rally", "endless", 7)
    round.tee_off()
    for number in (1, 2):
        assert list(round.supply.proved) == [(7, n + 1) for n in range(number)]
        for heading, power, wait in solver.solve(round.hole):
            for _ in range(int(wait * 120 + 0.5)):
                round.step()
            while not round.can_shoot:
                round.step()
            round.shoot(heading, power)
            while round.hole.state.rolling:
                round.step()
        while round.number == number:
            round.step()
    assert round.totals[0] == sum(round.scores) - sum(round.pars[:2]) <= 0


def test_a_refused_candidate_gives_way_to_another_of_the_same_par(monkeypatch):
    verdicts = [False, True]

    def solve(hole, advice):
        if not (verdicts and verdicts.pop(0)):
            raise LevelError("no way")
        return [None]

    monkeypatch.setattr(supplies, "solve", solve)
    round = load("ramp_rally", "endless", 3)
    assert round.hole_text == round.supply.text(3, 1, 1) != round.supply.text(3, 1, 0)
    assert round.hole.layout.par == round.supply.build(3, 1, 0).holes[0][0].par
    with pytest.raises(LevelError, match=r"no hole 2 could be made for seed 3\. .*: no way"):
        finish_hole(round, 2)


def test_totals_run_on_and_hole_80_is_continued_with_no_proof_and_no_more_memory(proofs):
    round, pars, sizes = load("ramp_rally", "endless", 5), [], []
    round.set_players(2)
    for number in range(1, 80):
        pars.append(round.hole.layout.par)
        earlier = round.snapshot()
        finish_hole(round, 3, 5)
        if number == 72:  # a rewind into the nine before
            now = round.snapshot()
            round.restore(earlier)
            assert round.summary().startswith("Hole 72 ") and round.totals[0] == 3 * 71 - sum(pars[:-1])
            round.restore(now)
        if number in (43, 79):
            gc.collect()
            sizes.append((sum(type(one) is Layout for one in gc.get_objects()), len(round.supply.proved)))
    assert round.totals == [3 * 79 - sum(pars), 5 * 79 - sum(pars)] and not round.finished
    assert sizes[0] == sizes[1] and len(round.scores) == 14

    round.shoot(90, 0.3)
    progress, again, reloaded = json.loads(json.dumps(round.progress())), course("endless"), course("endless")
    place, opening, proofs[:] = progress["place"], again.summary(), []
    for bad in ({"seed": 6}, {"carried": [1]}, {"candidates": {}}, {"before": 5}, {"day": "2027-01-04"}):
        with pytest.raises(ValueError):
            again.resume(progress | {"place": place | bad})
        assert again.summary() == opening
    again.resume(progress)
    assert not proofs
    reloaded.resume_after_reload(round, False)
    for other in (again, reloaded):
        assert (other.summary(), other.totals, other.variant) == (round.summary(), round.totals, "seed 5")
        assert other.hole_text == round.hole_text
    assert again.summary().startswith("Hole 80 ") and not again.assisted
    again.restart()
    assert again.summary().startswith("Hole 1 ") and again.totals == [0, 0] and again.seed == 5


def test_todays_round_is_nine_holes_that_keep_their_day_past_midnight(proofs, monkeypatch):
    monkeypatch.setattr(seeds, "today", lambda: date(2027, 1, 4))
    round = load("ramp_rally", "todays-round", 1)
    assert round.hole_text == load("ramp_rally", "todays-round", 2).hole_text
    finish_hole(round, 3)
    monkeypatch.setattr(seeds, "today", lambda: date(2027, 1, 5))
    continued, reloaded = course("todays-round"), course("todays-round")
    assert continued.variant == "day 2027-01-05" and proofs[-1] != proofs[0]
    continued.resume(round.progress())
    reloaded.resume_after_reload(round, False)
    for one in (round, continued, reloaded):
        assert (one.variant, one.hole_text) == ("day 2027-01-04", round.hole_text)
    for _ in range(8):
        finish_hole(continued, 3)
    assert continued.finished and continued.total_strokes == 27 and continued.progress() is None
    assert len({layout.name.split()[1] for layout, _ in continued.course.holes}) == 9


def test_a_mods_piece_is_used_by_the_worker_too_and_a_bad_one_is_named(tmp_path):
    plain, file = course("endless").identity(), "ramp_rally/pieces/middles.toml"
    with using(write_mod(tmp_path, {file: PIECE})):
        round = load("ramp_rally", "endless", 1)
        assert round.hole.layout.name.endswith(" Post") and round.identity() != plain
        assert not round.supply.prove_ahead(1, 2, 2)
        while not round.supply.prove_ahead(1, 2, 2):
            time.sleep(0.05)
        process = round.supply.worker.process
        assert (1, 2) in round.supply.proved and process.poll() is None
        process.kill()  # then the game goes on, and proves the holes itself
        while not round.supply.prove_ahead(1, 3, 3):
            time.sleep(0.05)
        round.close()
        mistakes = {
            "[5, 2]|[5]": 'hole 1, bumper 1: "position" needs more numbers',
            "[0, 0]|[5, 4]": r"hole 1: the way in must be at \[0, 0\]",
            "strokes|par": 'hole 1: unknown key "par"',
        }
        for change, message in mistakes.items():
            write_mod(tmp_path, {file: PIECE.replace(*change.split("|"))})
            with pytest.raises(LevelError, match=f"pieces/middles.toml: {message}"):
                load("ramp_rally", "endless")


def test_a_bot_plays_nine_holes_of_a_gentle_endless(tmp_path):
    (tmp_path / "gentle.toml").write_text('generate = "endless"\npace = 0\nlimit_over_par = 0\n')
    result = command("ramp_rally", tmp_path / "gentle.toml", "--seed", 1, "--headless", "--bot", "straight")
    assert "strokes, par " in result.stdout

import math

import pytest

from common.bots.adapter import adapter_for
from common.bots.bot_run import BotRun
from ramp_rally import bot_adapter
from ramp_rally.__main__ import INFO
from ramp_rally.levels import course_file
from ramp_rally.rules.round import Round

SHORT = "limit_over_par = 0\n[[hole]]\npar = 1\ntee = [0, -6]\ncup = [0, 6]"
# It raises if a shot ever ends anywhere but where try_shot() said, or at another cost.
CHECKER = """
import random
last = None
def shoot(view):
    global last
    if last:
        hole, strokes, end = last
        if end.sunk:
            assert view.hole == hole + 1
        elif view.hole == hole:
            assert (view.ball, view.strokes) == (end, strokes + 1 + end.lost)
            print("lost" if end.lost else "same")
    shot = random.uniform(-40, 40), random.uniform(0.3, 1), random.choice([0, 0, 0.37, 1.9])
    view.try_shot(180, 1)
    last = view.hole, view.strokes, view.try_shot(*shot)
    return shot
"""


WATCHER = """
def shoot(view):
    (sweeper,) = view.hazards
    assert sweeper.kind == "sweeper"
    if abs(sweeper.place.x) < 1.5 or sweeper.place.x * sweeper.velocity.x < 0:
        return "wait"
    return next((0, power / 100) for power in range(20, 60) if view.try_shot(0, power / 100).sunk)
"""


def play(round, folder, text, limit=1e9):
    (folder / "bot.py").write_text(text)
    return BotRun(folder / "bot.py", adapter_for(INFO, round), 1, limit).play()


def test_try_shot_tells_exactly_where_the_real_shot_ends(tmp_path, capsys):
    hazards = "[[hole.sweeper]]\nposition = [0, -3]\n[[hole.spinner]]\nposition = [2, 12]\n"
    water = "[[hole.water]]\ncorners = [[-11, 16], [-11, 24], [0, 24], [0, 16]]"
    round = Round(
        course_file.parse(f"[[hole]]\npar = 9\ntee = [0, -6]\ncup = [9, -20]\n{hazards}{water}", "test")
    )
    round.tune(round.physics._replace(friction=0.5, bounce=1.1))
    assert "ran out of strokes on hole 1" in play(round, tmp_path, CHECKER).fault.message
    checked = capsys.readouterr().out.split()
    assert len(checked) > 9 and set(checked) == {"same", "lost"}


def test_a_bot_watches_a_hazard_and_waits_for_it_through_a_rewind(tmp_path):
    round = Round(course_file.parse(f"{SHORT}\n[[hole.sweeper]]\nposition = [0, 0]", "test"))
    (tmp_path / "bot.py").write_text(WATCHER)
    bot = BotRun(tmp_path / "bot.py", adapter_for(INFO, round), 1)
    while round.time < 0.25 and bot.ready(math.inf):
        round.step()
    waiting = round.snapshot()
    assert bot.play().fault is None and len(bot.turns) > 3
    result, ended, process = bot.result, round.time, bot.process
    round.restore(waiting)
    assert bot.play() == result and round.time == ended and bot.process is process


def test_part_marks_are_for_getting_nearer_the_cup(tmp_path):
    shares = []
    for shot in ("180, 0.1", "0, 0", "0, 0.1", "0, 0.2"):
        (tmp_path / "bot.py").write_text(f"def shoot(view):\n    assert not view.strokes\n    return {shot}")
        adapter = adapter_for(INFO, Round(course_file.parse(SHORT.replace("= 0", "= 3"), "test")))
        assert BotRun(tmp_path / "bot.py", adapter, 1).play().fault
        shares.append(adapter.share_done())
    assert shares[0] == 0 and shares[1] < 0.05 < shares[2] < shares[3] < 1


def test_the_starters_finish_the_classic_course_and_set_no_record():
    round = INFO.load(INFO.find_level(None), 1)
    round.set_players(3)
    for name, most in (("starter", 12), ("straight", 30)):
        assert BotRun(INFO.folder / "bots" / f"{name}.py", adapter_for(INFO, round), 1).play().fault is None
        assert round.finished and round.assisted and round.players == 1 and round.total_strokes <= most


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("return float('nan'), 1", "shoot() returned (nan, 1)"),
        ("return 0, 1.5", "shoot() returned (0, 1.5)"),
        ("return 0, -0.1", "shoot() returned (0, -0.1)"),
        ("return '0', True", "shoot() returned ('0', True)"),
        ("return 0, 1, 31", "shoot() returned (0, 1, 31)"),
        ("return 'wait'", "it has waited for 30 seconds"),
        ("return 0.5", "shoot() returned 0.5"),
        ("view.try_shot(0, 9)", "ValueError: try_shot(0, 9) needs"),
        ("while True: view.try_shot(0, 0.1)", "RuntimeError: try_shot() may be called 50 times"),
    ],
)
def test_nonsense_is_reported_with_its_line(line, fault, tmp_path, monkeypatch):
    monkeypatch.setattr(bot_adapter, "MOST_TRIES", 50)
    round = Round(course_file.parse(SHORT, "test"))
    result = play(round, tmp_path, f"def shoot(view):\n    {line}")
    assert str(result.fault).startswith(f"bot.py, line 2: {fault}") and result.fault.code == line
    assert round.total_strokes == 0

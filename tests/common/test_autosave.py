"""When an autosave is written, which are kept, and which level each goes back to."""

import json
import pkgutil
import threading

import pytest

from common.storage import autosave_files
from common.storage.autosave import Autosaver
from common.storage.autosave_files import LARGEST_KEPT, NEWEST_KEPT, level_for
from tests.helpers import advance

COURSE = "[[hole]]\npar = 3\ntee = [0, -16]\ncup = [0, 4]\n"
# Every released format, exactly as it was laid out. Add one for each new FORMAT; never edit one.
FORMAT_1 = '{"format":1,"level":"/gone/mine.toml","mod":"","summary":"Props: 0","progress":{"steps":5}}'


class Game:
    """Plays as the window does, by a clock of its own."""

    def __init__(self, home, package="drop_dummy", level="classic"):
        self.info = pkgutil.resolve_name(f"{package}.__main__:INFO")
        self.level = self.info.find_level(str(level))
        self.rules, self.notices, self.now = self.info.load(self.level, 1), [], 0.0
        self.saver = Autosaver(home / "autosaves", self.notices.append, lambda: True)
        self.saver.watch(self.rules, self.level, "")

    def play(self, seconds, by_bot=False):
        for _ in range(round(seconds * 10)):
            self.saver.frame(self.now, by_bot)
            self.saver.writer.submit(int).result()  # waits for the other thread
            advance(self.rules, 0.1)
            self.now += 0.1

    def drop(self, count=1):
        for number in range(count):
            self.rules.remember()
            self.rules.drop("b", (2 * number - 6, 0, 5))
        return self

    def saved(self):
        return autosave_files.read(self.saver.path)


@pytest.fixture
def writes(monkeypatch):
    """The thread of each write."""
    threads, write = [], autosave_files.write_safely
    monkeypatch.setattr(
        autosave_files, "write_safely", lambda *args: (write(*args), threads.append(threading.get_ident()))
    )
    return threads


def test_an_arena_is_saved_soon_and_while_it_moves_and_not_while_it_is_still(home, writes):
    (home / "empty.toml").write_text("gravity = 9.81")
    game = Game(home, level=home / "empty.toml")
    game.play(3)
    assert not writes
    game.drop().play(0.4)
    assert len(game.saved().progress["bodies"]) == 1
    game.play(2.2)
    assert game.rules.steps - game.saved().progress["steps"] < 120
    game.play(8)
    count = len(writes)
    game.play(10)
    assert len(writes) == count and threading.get_ident() not in writes


def test_a_stroke_is_saved_and_a_restart_or_a_bot_leaves_that_alone(home, writes):
    game = Game(home, "ramp_rally")
    game.rules.tee_off()
    game.rules.shoot(0, 0.05)
    game.play(7)
    first, count = game.saver.path, len(writes)
    game.play(5)  # the sweepers move, but the ball does not
    assert len(writes) == count and "Strokes 1" in game.saved().summary
    game.rules.restart()
    game.play(0.1, by_bot=True)
    game.rules.tee_off()
    game.rules.shoot(10, 0.5)
    game.play(3)
    game.saver.save_now()
    assert len(writes) == count and list(game.saver.earlier()) == [first]


def test_short_games_and_a_second_open_game_never_push_out_a_big_arena(home):
    big = Game(home).drop(6)
    big.play(1)
    big.saver.save_now()
    damaged, newer = home / "autosaves/1.json", home / "autosaves/2.json"
    damaged.write_text("{oops")
    newer.write_text('{"format": 2}')
    small = Game(home).drop()
    for _ in range(20):
        small.saver.start_new_file()
        small.rules.commands += 1
        small.play(0.3)
    assert "Props: 8" in big.saved().summary and small.saved()
    assert len(autosave_files.listed(home / "autosaves")) == NEWEST_KEPT + LARGEST_KEPT + 2
    for path, reason in ((damaged, "damaged"), (newer, "newer version")):
        with pytest.raises(ValueError, match=reason):
            autosave_files.read(path)


def test_a_continued_game_takes_over_its_file_only_once_it_is_saved_again(home):
    old = Game(home).drop(2)
    old.saver.save_now()
    game = Game(home)
    game.rules.resume(old.saved().progress)
    game.saver.start_new_file(continued_from=old.saver.path)
    assert old.saver.path.exists() and not game.saver.earlier()
    game.play(0.5)
    assert list(autosave_files.listed(home / "autosaves")) == [game.saver.path]
    game.saver.discard()
    assert not autosave_files.listed(home / "autosaves")


def test_an_autosave_that_cannot_be_written_waits_and_can_still_be_continued(home):
    (home / "autosaves").touch()
    game = Game(home).drop()
    game.play(5)
    path = game.saver.path
    game.saver.start_new_file()
    assert len(game.notices) == 1 and "autosave cannot be written" in game.notices[0]
    assert list(game.saver.earlier()) == [path] and "Props: 3" in game.saver.read(path).summary
    (home / "autosaves").unlink()
    game.saver.save_now()
    assert "Props: 3" in autosave_files.read(path).summary


def test_an_arena_comes_back_whatever_became_of_its_scene(home):
    scene = home / "mine.toml"
    scene.write_text("gravity = 5")
    game = Game(home, level=scene).drop()
    game.saver.save_now()
    assert level_for(game.saved(), game.info) == scene
    scene.write_text("[[broken")
    assert level_for(game.saved(), game.info) == game.info.find_level(None)
    scene.unlink()
    assert level_for(game.saved(), game.info) == game.info.find_level(None)


def test_a_round_follows_its_course_but_not_a_changed_one(home):
    course = home / "mine.toml"
    course.write_text(COURSE)
    game = Game(home, "ramp_rally", course)
    game.rules.tee_off()
    game.rules.shoot(0, 0.1)
    game.saver.save_now()
    (home / "courses").mkdir()
    moved = course.rename(home / "courses/mine.toml")
    assert level_for(game.saved(), game.info) == moved
    course.write_text(COURSE.replace("-16", "-15"))
    moved.unlink()
    with pytest.raises(ValueError, match="course has changed"):
        level_for(game.saved(), game.info)


def test_format_1_opens(home):
    (home / "1.json").write_text(FORMAT_1)
    assert autosave_files.read(home / "1.json").model_dump(exclude_unset=True) == json.loads(FORMAT_1)

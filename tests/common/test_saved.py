import json
import random
import subprocess
import sys
import time

import pytest

from common.folders import PACK
from common.storage.saved import Replay, Saved

# Every released format, exactly as it was written. Add one for each new FORMAT; never edit one.
FORMAT_1 = """{
  "format": 1,
  "settings": {"volume": 30, "muted": true, "quality": "medium", "fullscreen": true,
               "large_text": true, "reduced_motion": true},
  "best": {"ramp-rally": {"classic": 7.0}, "ragdoll-maze": {"classic": 8.225, "mine 1a2b3c4d": 31.5}}
}"""


@pytest.fixture
def notices():
    return []


def test_format_1_opens_whole_and_survives_a_save(home, notices):
    (home / "saved.json").write_text(FORMAT_1)
    saved = Saved(notices.append)
    expected = json.loads(FORMAT_1)
    expected["settings"]["music"] = 80  # a later setting, which takes its default
    assert saved.contents.model_dump() == expected | {"mods": {}}
    saved.record("ramp-rally", "classic", 9)  # worse than before
    assert json.loads((home / "saved.json").read_text()) == expected
    assert not notices


def test_a_file_saved_by_notepad_and_entries_we_do_not_know_are_kept(home, notices):
    text = '{"format": 1, "ghosts": [1],\r\n"settings": {"hat": "red"}}'
    (home / "saved.json").write_text(text, encoding="utf-8-sig")
    Saved(notices.append).set("volume", 10)
    data = json.loads((home / "saved.json").read_text())
    assert (data["ghosts"], data["settings"]["hat"], data["settings"]["volume"], notices) == (
        [1],
        "red",
        10,
        [],
    )


def test_games_that_save_at_once_lose_nothing(home, notices):
    script = "import sys; from common.storage.saved import Saved\nsaved = Saved(sys.exit)\n"
    script += "for n in range(1, 41): saved.record(sys.argv[1], str(n), n); saved.record('both', 'x', 50 - n)"
    early = Saved(notices.append)
    games = [subprocess.Popen([sys.executable, "-c", script, name], cwd=PACK) for name in "abc"]
    assert [game.wait() for game in games] == [0, 0, 0]
    early.set("volume", 20)
    best = Saved(notices.append).contents.best
    assert [len(best[name]) for name in "abc"] == [40, 40, 40] and best["both"] == {"x": 10}


@pytest.mark.parametrize("damage", [b"", FORMAT_1[:90].encode(), b"\xff\x00\xfe", b"[]", b'{"best": {}}'])
def test_a_damaged_file_is_set_aside_with_a_notice(home, notices, damage):
    for _ in range(2):
        (home / "saved.json").write_bytes(damage)
        Saved(notices.append).set("volume", 10)
    aside = sorted(home.glob("saved-damaged-*.json"))
    assert [path.read_bytes() for path in aside] == [damage, damage]
    assert [str(path) in notice for path, notice in zip(aside, notices, strict=True)] == [True, True]
    assert Saved(notices.append).contents.settings.volume == 10


def test_a_newer_versions_file_is_left_alone(home, notices):
    (home / "saved.json").write_text('{"format": 99, "best": "who knows"}')
    saved = Saved(notices.append)
    saved.record("game", "level", 3)
    assert saved.best("game", "level") == 3
    assert (home / "saved.json").read_text() == '{"format": 99, "best": "who knows"}'
    assert len(notices) == 1 and "newer version" in notices[0]


def test_a_failed_write_leaves_the_old_file_and_is_made_up_later(home, notices, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    (home / "saved.json").write_text(FORMAT_1)
    saved = Saved(notices.append)
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full_disk)
        saved.record("ramp-rally", "classic", 5)
    assert (home / "saved.json").read_text() == FORMAT_1 and "No space left" in notices[0]
    saved.set("muted", False)
    assert Saved(notices.append).best("ramp-rally", "classic") == 5


def test_a_game_that_is_killed_while_it_saves_leaves_the_file_whole(home, notices):
    (home / "saved.json").write_text(FORMAT_1)
    code = (
        "from common.storage.saved import Saved; saved = Saved(print)\n"
        "for n in range(1, 10**9): saved.record('game', f'level {n % 300}' * 50, n); print(flush=True)"
    )
    chance = random.Random(1)
    for _ in range(5):
        with subprocess.Popen([sys.executable, "-c", code], cwd=PACK, stdout=subprocess.PIPE) as game:
            game.stdout.readline()
            time.sleep(chance.uniform(0, 0.05))
            game.kill()
        saved = Saved(notices.append)
        saved.set("volume", 30)  # the lock has died with the game
        assert saved.contents.best["ramp-rally"] == {"classic": 7} and saved.contents.best["game"]
    assert not notices


@pytest.mark.parametrize(
    ("good", "bad", "name"),
    [
        ('"volume": 30', '"volume": 300', "volume"),
        ('"quality": "medium"', '"quality": "Best"', "quality"),
        ("8.225", '"fast"', "classic"),
        ("8.225", "NaN", "classic"),
        ("31.5", "-2", "mine 1a2b3c4d"),
        ("31.5", "0", "mine 1a2b3c4d"),
        ('{"classic": 7.0}', "7", "ramp-rally"),
    ],
)
def test_one_bad_entry_is_reset_and_nothing_else(home, notices, good, bad, name):
    def entries(data):
        results = {
            (game, level, best) for game, bests in data["best"].items() for level, best in bests.items()
        }
        return {*data["settings"].items(), *results}

    (home / "saved.json").write_text(FORMAT_1.replace(good, bad))
    Saved(notices.append)
    kept = Saved(notices.append).contents.model_dump()
    assert len(entries(json.loads(FORMAT_1)) - entries(kept)) == 1
    assert len(notices) == 1 and notices[0].endswith(name) and not list(home.glob("saved-damaged*"))


def finish(saved, home, seconds):
    return saved.record("maze", "one", seconds, Replay("The ghost", seconds, home / "ghost", str(seconds)))


def test_a_second_open_game_knows_the_firsts_record_and_leaves_its_ghost(home, notices):
    first, second = Saved(notices.append), Saved(notices.append)
    assert [finish(first, home, 8), finish(second, home, 12)] == [None, 8]
    assert (home / "ghost").read_text() == "8" and not notices


def test_a_ghost_waits_for_its_record_and_both_are_tried_again(home, notices, monkeypatch):
    def ghost_and_record():
        return float((home / "ghost").read_text()), Saved(pytest.fail).best("maze", "one")

    saved = Saved(notices.append)
    finish(saved, home, 10)
    whole = (home / "saved.json").read_text()
    (home / "saved.json").write_text('{"format": 99}')
    other = Saved([].append)
    finish(other, home, 12)  # it cannot know of the 10
    finish(saved, home, 9)
    (home / "saved.json").write_text(whole)
    other.retry(leaving=True)
    assert ghost_and_record() == (10, 10)
    monkeypatch.setattr("common.storage.saved.RETRY_EVERY", 0)
    saved.retry()
    assert ghost_and_record() == (9, 9)

    (home / "ghost").unlink()
    (home / "ghost").mkdir()
    finish(saved, home, 7)
    saved.retry()
    assert len(notices) == 2 and notices[1].startswith("The ghost cannot be saved")
    (home / "ghost").rmdir()
    saved.retry()
    assert ghost_and_record() == (7, 7)

"""The menu's cards, lists and fields, its hint and rewards, and the way to the other games."""

import os
import subprocess
from unittest.mock import patch

import numpy as np
import psutil
import pytest

from common.storage.level_pictures import is_shipped
from drop_dummy.__main__ import INFO as DUMMY
from ragdoll_maze.__main__ import INFO as MAZE
from ramp_rally.__main__ import INFO as GOLF
from tests.mods import write_mod

SMALL = ("--size", "854x480")


def the_list(p):
    return next(widget for widget in p.menu.widgets() if hasattr(widget, "makers"))


def card(p, title):
    return next(w for w in p.menu.widgets() if hasattr(w, "earned") and w.caption.text == title)


@pytest.mark.parametrize("info", [GOLF, MAZE, DUMMY])
def test_every_built_in_level_has_a_picture(info):
    """If this fails, run .ci/level_pictures.py."""
    assert [level for level in info.built_in_levels() + info.lesson_levels() if not is_shipped(level)] == []


def test_a_newcomer_finds_a_level_among_three_hundred(play, home, display):
    levels = {f"mazes/class 4/maze {number}.txt": "#S" + "." * number + "G#" for number in range(300)}
    write_mod(home, levels | {"mazes/émile good.txt": "#####\n#S.G#\n#####", "mazes/émile bad.txt": "#?#"})
    window = play("ragdoll_maze", *SMALL, env={"NEWCOMER": "1"})
    window.do(lambda p: patch("common.storage.level_pictures.Photographer", side_effect=OSError).start())
    hint = f"{len(MAZE.built_in_levels()) - 1} more mazes to play  ›"
    assert hint not in window.labels()
    window.do(lambda p: [p.game.invitation.refresh(0.1) for _ in range(40)])
    assert window.ask(lambda p: p.game.invitation.pictures.shown)
    window.resize(480, 480)
    assert not window.ask(lambda p: p.game.invitation.pictures.shown)  # they would hide the gate
    window.resize(854, 480)
    window.click_on(hint)

    # The keyboard moves in two dimensions, and only the cards in view exist.
    for key, title in (("Down", "5 Heave ho"), ("Left", "4 Mind the gap"), ("End", "Maze 299")):
        window.key(key)
        assert window.ask(lambda p: the_list(p).caption.text) == title
    window.wait(lambda p: the_list(p).offset == the_list(p).reach)
    assert "Maze 299" in window.cards() and len(window.cards()) <= 16

    # The bar, a drag and the wheel all scroll, and none of them opens a level.
    right, top = window.ask(lambda p: (the_list(p).pixel_x + the_list(p).width, the_list(p).pixel_y))
    offsets = []
    for start, end in (((right * 1.5 - 5, 500), (right * 1.5 - 5, 10)), ((640, 500), (640, 200))):
        window.move(*start)
        window.press()
        window.move(*end)
        window.release()
        offsets.append(window.ask(lambda p: the_list(p).target))
    window.send("click", 5)
    assert offsets == [0, 200] and window.ask(lambda p: the_list(p).target) > 200
    window.click(640, top * 1.5 - 8)  # on the part of a card that is cut off
    assert window.ask(lambda p: p.menu.page) == "levels"

    # Typing searches, on any layout, and M is then no shortcut.
    subprocess.run(["setxkbmap", "-display", display, "fr"], check=True)
    try:
        for key in (11, 47, "l", "x", "BackSpace", "Left", "i"):  # é and m, by their places
            window.key(key)
    finally:
        subprocess.run(["setxkbmap", "-display", display, "us"], check=True)
    assert "émil" in window.labels() and not window.ask(lambda p: p.settings.muted)
    assert list(window.cards()) == ["Émile bad", "Émile good"] and "My mazes" in window.labels()

    # Levels that have never been opened get pictures, and the broken one says so.
    window.do(lambda p: patch.stopall())
    window.send("key", "End", "e")
    window.wait(lambda p: card(p, "Émile good").picture.image and card(p, "Émile bad").note.text)
    assert window.ask(lambda p: float(np.std(card(p, "Émile good").picture.image))) > 10
    assert window.cards()["Émile bad"] == ("Open it to see what is wrong", None)
    window.send("key", "Tab", "Up", "Right", "Return")
    assert window.ask(lambda p: p.level.name) == "émile good.txt"
    window.go("Play")
    window.send("key", "Home", "Return")
    window.do(lambda p: [p.game.invitation.refresh(0.1) for _ in range(40)])
    assert hint not in window.labels()  # it has done its job


def test_stars_earn_a_ball_and_the_menu_leads_to_another_game(play, home):
    window = play("ramp_rally", *SMALL)
    window.go("Play", "Balls", "Lemon")
    assert window.ask(lambda p: (p.game.reward, p.notice)) == ["White", "Earn 1 more star for this one"]
    window.do(lambda p: p.game.session.record(12, str))  # par
    assert "You have earned: Lemon and Bubblegum!" in window.ask(lambda p: p.notice)
    window.go("Play")
    assert window.cards()["Classic"] == ("Best: 12 strokes", 3) and "★ 3" in window.labels()
    window.choose("Balls")
    window.click_on("Bubblegum")
    assert window.ask(lambda p: (p.game.reward, p.saved.contents.settings.golf_ball)) == ["Bubblegum"] * 2

    window.do(lambda p: patch("importlib.util.find_spec", return_value=None).start())
    window.go("Drop Dummy")
    assert "needs PyBullet" in window.ask(lambda p: (patch.stopall(), p.notice)[1])

    def note_children(p):
        start = subprocess.Popen
        patch("subprocess.Popen", lambda *a, **k: (home / "pid").write_text(str(start(*a, **k).pid))).start()

    window.do(note_children)
    window.move(*window.middle_of("Ragdoll Maze"))
    window.xdotool("click", 1)
    window.questions.close()
    assert window.process.wait(60) == 0
    other = psutil.Process(int((home / "pid").read_text()))
    try:
        search = ["xdotool", "search", "--sync", "--name", "Ragdoll Maze"]
        subprocess.run(search, env=window.env, check=True, timeout=60, stdout=subprocess.DEVNULL)
        assert os.getsid(other.pid) == other.pid  # closing the first game's terminal does not end it
    finally:
        other.kill()

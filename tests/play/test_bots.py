"""Bots and searches in a real window."""

import time
from functools import partial
from unittest.mock import patch

from common.window import idle
from tests.fork_server import COLD
from tests.helpers import command
from tests.play.test_sizes import check_layout

TINY = ("--size", "480x270")


def color_at(window, point):
    scale = window.ask(lambda p: p.hud.window_size[1]) / 720
    return window.picture().getpixel(tuple(round(at * scale) for at in window.on_screen(point)))


def test_a_first_bot_from_the_menu_to_the_table(play, home):
    (home / "short.txt").write_text("######\n#S  G#\n######")
    window = play("ragdoll_maze", home / "short.txt", *TINY)
    window.do(lambda p: patch("common.menus.bot_pages.list_page.reveal").start())  # no file manager
    # What a bot prints would get mixed up with the game's answers to this test.
    window.do(lambda p: patch("common.bots.process.show").start())
    window.do(lambda p: patch("common.bots.manager.show").start())
    window.do(lambda p: patch("common.bots.contest.tables.show").start())
    window.do(lambda p: patch("common.menus.bot_pages.table_pages.reveal").start())
    window.go("Learn", "Bots")
    window.click_on("Make my first bot")
    window.wait(lambda p: p.rules.state.won)
    bot = home / "bots" / "my_ragdoll_maze_bot.py"
    headless = command("ragdoll_maze", home / "short.txt", "--headless", "--bot", bot)
    assert headless.stdout == window.ask(lambda p: str(p.bot_run.result)) + "\n"
    assert "A bot played this, so it sets no record" in window.labels()
    assert window.ask(lambda p: p.game.best) is None and not (home / "ghosts").exists()
    (home / "bots" / "good.py").write_text(bot.read_text("utf-8"), "utf-8")

    # One decision at a time: by the pointer, and by the keys.
    window.key("r")
    window.key("p")
    shown = []
    for press in (partial(window.click_on, "Next (N)"), *(partial(window.key, key) for key in "nbn")):
        press()
        window.wait(lambda p: p.paused)
        window.frames()
        (number,) = (int(text.split()[1]) for text in window.labels() if text.startswith("Decision"))
        assert (
            window.ask(lambda p: p.rules.state.moves) == number - 1
        )  # its answer is still to be carried out
        shown.append(number)
    assert [number - shown[0] for number in shown] == [0, 1, 0, 1]
    assert "Line 27 returned 'right'" in window.labels() and "view.open" in "".join(window.labels())
    assert color_at(window, lambda p: p.bot_run.trail[3].place)[2] > 150
    check_layout(window, 480, 270, "a decision")
    window.click_on("Play")
    window.wait(lambda p: p.rules.state.won)
    assert headless.stdout == window.ask(lambda p: str(p.bot_run.result)) + "\n"

    bot.write_text("import time\nprint('<red>hello')\ntime.sleep(99)")
    window.wait(lambda p: "hello" in p.bot_run.process.printed)
    window.frames()
    assert {"Thinking…", "<red>hello"} <= window.labels().keys() and window.ask(lambda p: p.rules.time) == 0
    bot.write_text("def steer(view):\n    return 1 / 0")
    window.wait(lambda p: p.bot_run.result)
    assert {f"{bot.name}, line 2", "ZeroDivisionError: division by zero"} <= window.labels().keys()
    assert f"{bot.name}, line 2, in steer: return 1 / 0" in window.labels()
    check_layout(window, 480, 270, "an error")
    window.hold("d", lambda p: p.rules.time > 0.3)
    assert window.ask(lambda p: p.rules.state.elapsed) == 0
    window.do(lambda p: p.step(500))
    assert window.ask(lambda p: p.rules.time) < 1.1  # so that Back still reaches its decisions

    (home / "bots" / "late").mkdir()
    (home / "bots" / "late" / "good.py.txt").write_text("")
    window.go("Learn", "Bots")
    window.click_on("Rank all my bots")
    assert window.ask(lambda p: len(p.contest.levels)) == 6
    for button in ("Choose levels", "The open one", "Rank on these"):
        window.click_on(button)
    window.wait(lambda p: p.contest.is_over)
    window.click_on("Save the table")
    assert len(list((home / "data").glob("*.xlsx"))) == 1
    window.do(lambda p: p.hide_notice())
    window.frames()
    assert f"1. good.py|Finished in 1.2s, 3 steps|100.0|{bot.name}|Did not finish" in "|".join(
        window.labels()
    )
    assert "late/good.py.txt|Did not run: its name must end in .py" in "|".join(window.labels())
    check_layout(window, 480, 270, "table")
    window.click_on("1. good.py")
    window.click_on("Short")
    window.wait(lambda p: p.rules.state.moves)
    window.key("r")
    window.click_on("Stop the bot")
    assert window.ask(lambda p: p.bot_run) is None
    window.hold("d", lambda p: p.rules.state.won)

    refusal = PermissionError(13, "Permission denied")
    window.do(lambda p: patch("common.bots.files.visible_paths", side_effect=refusal).start())
    window.go("Learn", "Bots")
    assert "starter" in window.labels() and "cannot be read: Permission denied" in window.ask(
        lambda p: p.notice
    )


def test_a_search_on_the_floor_and_on_the_map(play, home):
    (home / "wide.txt").write_text("\n".join(["#" * 30, "#S  G" + " " * 24 + "#", "#" * 30]))
    window = play("ragdoll_maze", *TINY)

    def floor(p):
        return p.rules.maze.middle((3, 5)).at_height(0.07)

    for button in (
        "Escape",
        "Learn",
        "Lessons",
        "Search algorithms",
        "To the experiment",
        "Escape",
        "Learn",
        "Algorithms",
    ):
        (window.key if button == "Escape" else window.click_on)(button)
    window.choose("Breadth-first")
    window.wait(lambda p: p.game.search.demo.cells_visited > 15)
    window.key("p")
    count = window.ask(lambda p: p.game.search.demo.cells_visited)
    assert color_at(window, floor)[2] > 150 and f"Cells visited: {count}" in window.labels()
    check_layout(window, 480, 270, "search")
    window.send("key", *["period"] * 12)
    window.wait(lambda p: p.game.search.demo.cells_visited == (count + 1))
    for _ in range(3):
        window.key("comma")
    assert window.ask(lambda p: p.game.search.demo.cells_visited) < count
    window.click_on("Stop")
    assert color_at(window, floor)[2] < 150 and window.ask(lambda p: p.rules.time) == 0

    window.ask(lambda p: p.open(p.info.find_level(str(home / "wide.txt"))))
    window.go("Learn", "Algorithms")
    window.choose("A*")
    window.click_on("Close up")
    window.click_on("Map")
    window.wait(lambda p: p.rules.state.won)
    assert {"4 cells\n3 steps", "Route: 3 steps"} <= window.labels().keys()
    assert color_at(window, lambda p: p.rules.maze.middle((2, 1)).at_height(0)) == (255, 207, 77)
    assert window.ask(lambda p: p.game.best) is None


def test_a_golf_bot_gives_the_same_result_in_the_window(play, tmp_path):
    (tmp_path / "one.toml").write_text(
        "[[hole]]\npar = 2\ntee = [0, -3]\ncup = [1, 3]\n[[hole.sweeper]]\nposition = [0, 0]"
    )
    options = (tmp_path / "one.toml", "--seed", 1, "--bot", "starter", "--csv")
    headless = command("ramp_rally", *options, tmp_path / "a.csv", "--headless", env=COLD)
    window = play("ramp_rally", *options, tmp_path / "b.csv", "--frames", 420, "--size", "200x200")
    assert "finished in" in headless.stdout and (window.exit_status(), window.printed) == (0, headless.stdout)
    assert (tmp_path / "b.csv").read_text().startswith((tmp_path / "a.csv").read_text())


def test_a_minimised_window_with_a_bot_rests(play):
    window = play("ragdoll_maze", "--bot", "starter", *TINY, steady=False)
    window.wait(lambda p: p.rules.state.moves)
    window.xdotool("windowunmap", "--sync", window.id)
    window.wait(lambda p: p.minimised and not p.bot_run.thought)
    window.do(lambda p: vars(idle).update(REDRAW_EVERY=1e9, SETTLING_TIME=0.3))
    first = window.ask(lambda p: p.frame)
    time.sleep(1.5)
    assert window.ask(lambda p: p.frame) - first <= 8  # Panda3D by itself would go on at 10 a second

    stopped_at = window.ask(lambda p: p.rules.time)
    window.xdotool("windowmap", "--sync", window.id)
    window.wait(lambda p: p.rules.time > stopped_at)

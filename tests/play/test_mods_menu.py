"""The Mods pages and the fault panel, in a real window."""

import json
import os
import shutil
import zipfile

from tests.mods import write_mod

MUD = """from pathlib import Path
from common.stage import cylinder
from ragdoll_maze.maze import Tile
Path({ran!r}).touch()
class Mud(Tile):
    characters = "M"
    def block(self):
        return cylinder(0.6, 0.1).painted("#6b4630")
"""
MAP = "#######\n#SMM G#\n#######"


def fake_file_manager(folder):
    (folder / "xdg-open").write_text("#!/bin/sh\n")
    (folder / "xdg-open").chmod(0o755)
    return {"PATH": f"{folder}:{os.environ['PATH']}"}


def panel_buttons(window):
    return window.ask(lambda p: list(list(p.screens)[-1].buttons))


def click_on_panel(window, caption):
    rows = window.ask(
        lambda p: list(list(p.screens)[-1].rows[list(list(p.screens)[-1].buttons).index(caption)])
    )
    window.click(640, rows[len(rows) // 2] * 720 / window.ask(lambda p: p.base.win.getYSize()))
    window.frames()


def saving(window, change):
    """Change some files, and return when the game has answered."""
    window.ask(lambda p: setattr(p, "before", (p.rules, p.fault)))
    change()
    window.wait(lambda p: p.rules is not p.before[0] or p.fault is not p.before[1])
    window.frames()


def test_a_friends_zip_and_a_mod_of_my_own(play, home, tmp_path):
    ran, mods = tmp_path / "ran", home / "mods"
    files = {
        "ragdoll_maze/entities/mud.py": MUD.format(ran=str(ran)),
        "ragdoll_maze/mazes/bog.txt": MAP,
        "README.md": "# Swamp\n\nMud that looks deep, and a maze to lose your boots in. More soon.",
    }
    shutil.make_archive(mods / "swamp", "zip", tmp_path, write_mod(tmp_path / "swamp", files).name)
    write_mod(home, {"mazes/mine.txt": MAP, "mods/loose.py": "from ramp_rally.rules import Obstacle"})
    window = play("ragdoll_maze", "mine", "--size", "960x540", env=fake_file_manager(tmp_path))
    window.pack = None  # faults are printed, and that is no failure

    # The level names the mod that it needs, and nothing runs until the player has been warned.
    assert 'it needs the mod "swamp.zip"' in window.ask(lambda p: p.fault.message)
    window.key("Down")
    window.key("Return")
    window.choose("Play Bog")
    assert any(text.startswith("A mod is a program") for text in window.labels())
    window.key("Return")  # a second Enter is "Not now"
    assert "It is off." in window.labels() and not ran.exists()
    window.choose("Play Bog")
    window.choose("Turn it on")
    window.hold("d", lambda p: p.rules.state.won)
    assert ran.exists() and window.ask(lambda p: p.level.name) == "bog.txt"

    # By the pointer alone: change a built-in thing, in a new mod.
    window.go()
    window.click_on("Make")
    window.click_on("Mod this game")
    window.click_on("Wall")
    assert "wall.py in a text editor" in window.ask(lambda p: p.notice)
    wall = mods / "My mod/ragdoll_maze/entities/wall.py"
    text = wall.read_text()
    saving(window, lambda: wall.write_text(text.replace("#627da6", "#00ff00")))
    red, green, blue = window.picture().getpixel([0.75 * n for n in window.on_screen((0, 0.95, 1.45))])
    assert green > 2 * max(red, blue)

    # A new file clashes with the friend's mod, and the panel offers to turn either off.
    slime = wall.with_name("slime.py")
    saving(window, lambda: slime.write_text(MUD.format(ran=str(ran)).replace("Mud", "Slime")))
    assert window.ask(lambda p: p.fault) == [
        "My mod/ragdoll_maze/entities/slime.py, line 6",
        'swamp/ragdoll_maze/entities/mud.py uses the character "M" too: change one of them',
        'characters = "M"',
    ]
    assert panel_buttons(window) == ["Start afresh", 'Turn off "My mod"', 'Turn off "swamp.zip"']
    saving(window, slime.unlink)
    assert window.ask(lambda p: p.fault) is None
    saving(window, lambda: wall.write_text(text + "oops("))
    click_on_panel(window, 'Turn off "My mod"')
    assert window.ask(lambda p: (p.fault, p.level.name)) == [None, "bog.txt"]
    assert list(json.loads((home / "saved.json").read_text())["mods"]) == ["swamp.zip"]

    window.go()
    window.click_on("Make")
    window.click_on("Mods")
    window.click_on("My mod")
    window.click_on("Zip it, to share")
    with zipfile.ZipFile(home / "mods to share/My mod.zip") as archive:
        assert archive.namelist() == ["README.txt", "ragdoll_maze/entities/wall.py"]
    window.click_on("Back")
    window.click_on("swamp.zip")
    window.click_on("Turn off")
    window.frames()
    assert window.ask(lambda p: (p.fault, p.level.name)) == [None, "classic.txt"]

    window.ask(lambda p: p.set("large_text", True))
    window.resize(400, 400)
    for caption in ("Back", "loose.py", "Back", "Start a new mod", "Copy a thing into it, to change"):
        window.click_on(caption)
        window.frames()
        for left, top, width, height in window.labels().values():
            assert 0 <= left <= 400 - width and 0 <= top <= 400 - height
    window.click_on("This level")
    window.frames()
    assert window.ask(lambda p: str(p.level)) == str(mods / "My mod 2/ragdoll_maze/mazes/my-classic.txt")

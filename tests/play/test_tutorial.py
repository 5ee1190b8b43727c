"""Follows docs/make/modding.md step by step. With TUTORIAL_PICTURES=1, it saves the page's pictures too."""

import os
import re

from common.folders import PACK
from tests.mods import write_mod

PAGE = (PACK / "docs/make/modding.md").read_text("utf-8")
FILES = dict(re.findall(r"Save this as `(.*?)`.*?```\w+\n(.*?)```", PAGE, re.DOTALL))
LANTERN = "ragdoll_maze/entities/lantern.py"
PICTURES = os.environ.get("TUTORIAL_PICTURES")
OPTIONS = ("--size", "960x540", "--quality", "high") if PICTURES else ("--size", "640x360")


def take_picture(window, step):
    assert f"pictures/tutorial-{step}.webp" in PAGE
    if PICTURES:
        window.do(lambda p: p.hide_notice())
        window.frames(30)
        window.picture().save(PACK / f"docs/pictures/tutorial-{step}.webp", quality=80)


def save(window, mod, files):
    """Returns when the game has reloaded, or has shown a fault."""
    window.do(lambda p: setattr(p, "before", (p.rules, p.fault)))
    write_mod(mod, files)
    while not window.ask(lambda p: p.rules is not p.before[0] or p.fault is not p.before[1]):
        pass
    window.frames()


def open_level(window, name):
    window.do(lambda p: p.open(p.info.find_level(name)))
    window.frames()


def test_the_tutorial(play, home):
    window, mod = play("ragdoll_maze", *OPTIONS), home / "mods/My mod"
    for thing in ("Wall", "Ragdoll"):
        window.go()
        window.click_on("Make")
        window.click_on("Mod this game")
        if thing == "Wall":
            take_picture(window, 1)
        window.click_on(thing)
        window.frames(3)
    for name, old, new in re.findall(r"Open `(.*?)`[^`]*?Change `(.*?)` to\s+`(.*?)`", PAGE):
        save(window, mod, {name: (mod / name).read_text("utf-8").replace(old, new)})
    x, y = window.on_screen((0, 0.95, -7.25))
    picture = window.picture()
    red, green, _ = picture.getpixel((x * picture.height / 720, y * picture.height / 720))
    assert green > 1.5 * red
    take_picture(window, 2)

    save(window, mod, {name: text for name, text in FILES.items() if name.startswith("ragdoll_maze")})
    open_level(window, "muddy")
    window.hold("d", lambda p: p.rules.state.spot.cell == (4, 1))
    assert window.ask(lambda p: p.rules.doll.velocity.length) < 1.5
    take_picture(window, 3)

    open_level(window, "lanterns")
    window.hold("d", lambda p: p.rules.state.spot.cell == (6, 1))
    assert window.ask(lambda p: [one.lit for one in p.rules.find("lantern")]) == [
        True,
        True,
        False,
        False,
        False,
    ]
    take_picture(window, 4)

    whole = FILES[LANTERN] + "\n" + re.search(r"inside the class:\s+```text\n(.*?)```", PAGE, re.DOTALL)[1]
    save(window, mod, {LANTERN: whole})
    assert "2 of 5" in window.labels()
    take_picture(window, 5)

    save(window, mod, {LANTERN: whole.replace("def touch", "def tuoch")})
    place, message, _ = window.ask(lambda p: p.fault)
    assert place.endswith("lantern.py, line 16") and "did you mean touch?" in message
    take_picture(window, 6)
    window.log.write_text("")  # that fault was meant
    save(window, mod, {LANTERN: whole})
    window.do(lambda p: p.step(20 * 120))
    window.frames()
    assert "The night is over." in window.labels()
    window.choose("Play again")
    assert "0 of 5" in window.labels() and "The night is over." not in window.labels()

    write_mod(mod, FILES)
    window = play("ramp_rally", "pillars", *OPTIONS)
    window.key("Return")
    window.key("x")  # any key skips the flight over the hole
    take_picture(window, 7)
    window.do(lambda p: p.rules.shoot(0, 0.7))
    window.wait(lambda p: p.rules.hole.ball.velocity.z < -5)

    window = play("drop_dummy", "planks", *OPTIONS)
    window.do(lambda p: p.step(200))
    take_picture(window, 8)
    window.move(800, 400)
    window.key("k")
    assert window.ask(lambda p: len(p.rules.find("plank"))) == 2

"""Plays a game at random in a real window: python -m tests.play.monkey GAME [--minutes M] [--seed N]

It presses every key and button, drags, resizes, takes the focus away, saves files under the game, uses the
editor, mods, a gamepad and Continue, and kills the game.
With --restarts N it instead restarts and changes level that often, and reports how memory has grown.
The seed fixes what the monkey tries, but the game runs by the clock, so no two runs are quite alike.
"""

import argparse
import json
import random
import string
import tempfile
import time
from collections import Counter, deque
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from unittest.mock import patch

from tests.helpers import GAMES, command
from tests.play.desktop import own_display
from tests.play.pad import Pad
from tests.play.window import Window

ARROWS = ["Up", "Down", "Left", "Right"]
KEYS = [*string.ascii_lowercase, *ARROWS, "1", "7", "minus", "plus", "BackSpace", "Delete", "F11", "F12"]
KEYS += ["space", "Return", "Tab", "Escape", "comma", "period", "l", "p", "r", "u"] * 3
HELD = [*ARROWS, *"wasdqe", *"jkt", "space", "Shift_L", "comma"]
SIZES = [(640, 360), (480, 360), (360, 640), (200, 200), (900, 220), (611, 333)]
EDITOR_KEYS = [f"ctrl+{letter}" for letter in "zzzyycxvvdas"] + [*ARROWS, *"rgqetf", "Delete", "Escape"]
PAD_BUTTONS = ["face_a", "face_a", "face_b", "face_x", "face_y", "start", "back", "lshoulder", "rshoulder"]
PAD_BUTTONS += [f"dpad_{way.lower()}" for way in ARROWS]
PAD_AXES = ["left_x", "left_y", "right_x", "right_y", "left_trigger", "right_trigger"]
RECORD = ["some level", 12.5]
CHECK_EVERY = 40  # moves


def buttons(p):
    return [
        (w.pixel_x, w.pixel_y, w.width, w.height)
        for h in p.listening()
        for w in h.widgets()
        if hasattr(w, "action")
    ]


def bodies(p):
    if p.session.in_editor:  # the last move has just opened it
        return []
    return [p.game.view.to_screen(r.position) for r in p.rules.readings()[-20:]]


def links(p):
    return p.game.view.all_to_screen(p.game.body_looks.link_looks.starts)[0]


def handles(p):
    """In the editor: its things and their handles, or else its level's corners."""
    editor = p.editor
    if editor.unreadable or not hasattr(editor, "paths"):
        return [(640, 360)]
    points = [*map(editor.anchor, editor.paths()), *(handle.point for handle in editor.handles())]
    return [editor.view.to_screen(point) for point in points]


def numbers(p):
    if p.session.in_editor:
        return p.editor.view.eye
    return [
        *p.game.view.eye,
        *(n for r in p.rules.readings() for n in (*r.position, *r.velocity, *r[3:])),
    ]


def memory(p):
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 1e6


def nodes(p):
    return sum(
        root.findAllMatches("**;+s+h").getNumPaths()
        for root in (p.base.render, p.base.render2d, p.hud.getTop())
    )


# What no player can get out of, once every key is let go.
STUCK = {
    "ramp_rally": lambda p: (
        p.game.swing.pressed_at
        or p.game.swing.charged_for
        or (p.rules.hole.state.rolling and p.rules.hole.state.time - p.rules.hole.state.shot_at > 10)
    ),
    "ragdoll_maze": lambda p: any(
        run.target or (run.maze[run.maze.cell_at(run.doll.position)].solid and not run.state.glide)
        for run in getattr(p.rules, "runs", [p.rules])
    ),
    "drop_dummy": lambda p: (
        p.rules.hand
        or p.rules.held_keys
        or any(
            max(abs(x), abs(z)) > p.rules.arena.SIZE / 2 + 0.5 or not -0.5 < y < p.rules.arena.CEILING + 1
            for _, (x, y, z), *_ in p.rules.readings()
        )
    ),
}


class Monkey:
    def __init__(self, display, game, folder, seed, **how):
        self.game, self.pack, self.home = game, folder / "pack", folder / "home"
        assert command(game, "--copy", self.pack).returncode == 0
        self.home.mkdir()
        self.title = game.replace("_", "-")
        (self.home / "saved.json").write_text(json.dumps({"format": 1, "best": {self.title: dict([RECORD])}}))
        self.records = dict([RECORD])
        env = {"TUMBLE_PACK_HOME": str(self.home), "ALSOFT_DRIVERS": "null"}
        options = ("--size", "640x360", "--seed", seed)
        self.open_window = partial(Window, display, game, *options, env=env, pack=self.pack, **how)
        self.chance, self.recent, self.counts = random.Random(seed), deque(maxlen=25), Counter()
        self.refusals = set()
        self.start()

    def start(self):
        self.window, self.pad = self.open_window(), None
        # Quit must not end the run, and no file manager should open.
        self.window.do(lambda p: (patch("sys.exit").start(), patch("common.folders.subprocess").start()))

    def send(self, *words):
        self.recent.append(words)
        self.window.xdotool(*words)

    def point_at(self, x, y):
        self.send("mousemove", "--window", self.window.id, "--", round(x), round(y))

    def anywhere(self):
        width, height = self.window.ask(lambda p: list(p.base.win.getSize()))
        self.point_at(self.chance.uniform(-0.1, 1.15) * width, self.chance.uniform(-0.1, 1.15) * height)

    def key(self):
        self.send("key", self.chance.choice(KEYS))

    def hold(self):
        self.send(self.chance.choice(["keydown", "keyup", "keyup"]), self.chance.choice(HELD))

    def click(self):
        self.anywhere()
        self.send("click", self.chance.choice([1, 1, 1, 2, 3, 4, 5]))

    def button(self):
        if boxes := self.window.ask(buttons):
            left, top, width, height = self.chance.choice(boxes)
            self.point_at(left + width * self.chance.random(), top + height / 2)
            self.send("mouseup", 1, self.chance.choice(["click", "click", "click", "mousedown"]), 1)

    def aim(self, things):
        places, height = self.window.ask(lambda p: (things(p), p.base.win.getYSize()))
        if places:
            self.point_at(*(max(-50, min(3000, at * height / 720)) for at in self.chance.choice(places)))

    def choose(self, group):
        """Take anything from a group in Drop Dummy's drawer. The buttons would seldom get to the last ones."""
        number = self.chance.randrange(1000)
        self.recent.append(("choose", group, number))
        self.window.do(
            lambda p: p.game.player.choose(
                (all := p.game.hud.drawer.groups[group][1])[number % len(all)].args[0]
            )
        )
        self.window.do(lambda p: p.menu.close())

    def build(self):
        self.choose(self.chance.choice([0, 0, 2]))
        self.aim(bodies) if self.chance.random() < 0.5 else self.anywhere()
        self.send("mouseup", 1, "click", 1)

    def join(self):
        self.choose(1)
        self.aim(bodies)
        self.send("mouseup", 1, self.chance.choice(["mousedown", "click"]), 1)
        self.window.frames()
        self.aim(bodies) if self.chance.random() < 0.7 else self.anywhere()
        self.window.frames()
        self.send("click", 1)

    def meddle(self):
        """Delete or follow a body or a link, or choose one of a link's settings."""
        self.window.do(lambda p: p.game.player.choose())
        self.aim(self.chance.choice([bodies, links]))
        self.window.frames()
        arrows = self.chance.choices(["Right", "Down"], k=self.chance.randrange(5))
        self.send("key", *self.chance.choice([["Delete"], ["o"], ["y"], ["Return"], ["Return"]]))
        self.window.frames()
        if self.window.ask(lambda p: p.game.hud.link_sheet.shown):
            self.send("key", *arrows, "Return")

    def grab(self):
        """It does not let go, so that the next moves happen in mid-drag."""
        self.aim(bodies)
        self.send("mouseup", 1, "mousedown", self.chance.choice([1, 1, 1, 2, 3]))
        self.window.frames()
        self.anywhere()

    def let_go(self):
        self.send("mouseup", 1, "mouseup", 2, "mouseup", 3)

    def resize(self):
        self.send(
            "windowmove", self.window.id, 80, 80, "windowsize", self.window.id, *self.chance.choice(SIZES)
        )

    def focus(self):
        if self.chance.random() < 0.5:
            self.send("windowunmap", "--sync", self.window.id)
            self.window.frames()
            self.send("windowmap", "--sync", self.window.id)
        else:
            self.send("windowfocus", 1)  # X's name for wherever the pointer is
            self.window.frames()
        self.send("windowfocus", self.window.id)

    def reload(self):
        code = [*(self.pack / self.game).glob("entities/*.py"), self.pack / "common/theme.py"]
        level = Path(self.window.ask(lambda p: str(p.level)))
        path = self.chance.choice([level, self.chance.choice(sorted(code))])
        self.recent.append(("save", path.name))
        if path.exists():  # a new level in the editor has no file yet
            path.write_bytes(path.read_bytes() + b"\n")  # a save that changes nothing is not reloaded

    def level(self):
        number = self.chance.randrange(100)
        self.recent.append(("level", number))
        self.window.do(lambda p: p.info.race and p.app.session.set_racing(number % 3 == 0))

        def open_one(p):
            with p.session.guarded():
                p.open((all := p.info.levels() + p.info.lesson_levels())[number % len(all)])

        self.window.do(open_one)

    def gamepad(self):
        """Push a stick or press a button, and perhaps leave it so, or pull the plug."""
        self.pad = self.pad or Pad(self.window)
        name, tilt = self.chance.choice(PAD_BUTTONS + PAD_AXES), self.chance.uniform(-1, 1)
        self.recent.append(("pad", name, tilt))
        if abs(tilt) < 0.08:
            self.pad.plug(tilt > -0.03)
        elif name in PAD_BUTTONS and tilt < 0.8:
            self.pad.tap(name)
        else:
            self.pad.set(**{name: tilt})

    def mod(self):
        """Turn one example mod on and the others off, and open a level of its own if it has one."""
        number = self.chance.randrange(1000)
        self.recent.append(("mod", number))

        def switch(p):
            mods = p.session.mods.listed()
            chosen = mods[number % len(mods)]
            p.session.turn_mods(mods, False)
            p.session.turn_mods(
                [chosen], True, [*p.info.levels_of(chosen.root), p.info.built_in_levels()[0]][0]
            )

        self.window.do(switch)
        self.window.frames()

    def resume(self):
        """Continue from any autosave."""
        number = self.chance.randrange(1000)
        self.recent.append(("continue", number))

        def go_back(p):
            saves = [
                one for one in p.session.autosaves() if p.autosaver.read(one).mod == p.session.records.mod
            ]
            if saves := [one for one in saves if Path(p.autosaver.read(one).level) in p.info.levels()]:
                with p.session.guarded():
                    resolve_name("common.menus.continue_page:go_back")(
                        p.menu, p.session, saves[number % len(saves)]
                    )

        if not self.window.ask(lambda p: p.session.editing is not None):
            self.window.do(go_back)

    def edit(self):
        """Go into the editor, on this level or on a new one, or else play what is in it."""
        self.let_go()
        self.window.do(lambda p: p.menu.close())
        if self.chance.random() < 0.15:
            self.window.do(lambda p: p.app.edit(p.info.users_folder / f"new{p.info.suffixes[0]}"))
        else:
            self.send("key", "F5")
        self.window.frames()

    def edit_by_key(self):
        self.send("key", self.chance.choice(EDITOR_KEYS))

    def scribble(self):
        """Drag from a thing or a handle, or with something from the palette."""
        number = self.chance.randrange(1000)
        self.let_go()
        self.window.do(lambda p: p.menu.close())
        if not self.window.ask(lambda p: p.session.in_editor):
            return
        if number % 2:
            self.recent.append(("choose", number))
            self.window.do(
                lambda p: p.editor.choose((all := list(p.game.hud.palette.choices))[number // 2 % len(all)])
            )
        self.aim(handles) if number % 3 else self.anywhere()
        self.send("mousedown", 1)
        for _ in range(self.chance.choice([0, 1, 1, 5])):
            self.window.frames()
            if self.window.ask(lambda p: p.session.in_editor):
                self.aim(handles) if self.chance.random() < 0.3 else self.anywhere()
        self.window.frames()
        self.send("mouseup", 1)

    def kill(self):
        """Kill the game at any moment, perhaps as it writes. Each file must open, with the editor's work."""
        self.window.do(lambda p: p.app.drafts.finish())
        level, text = self.window.ask(
            lambda p: (str(p.level), p.session.editing and p.session.editing.draft.text)
        )
        self.check_log()
        self.recent.append(("kill",))
        self.send(*(word for key in HELD for word in ("keyup", key)))
        time.sleep(self.chance.uniform(0, 0.3))
        self.window.close()
        self.start()
        self.check_records()
        self.window.do(lambda p: [p.autosaver.read(path) for path in p.session.autosaves()])
        assert self.window.ask(
            lambda p: len(p.app.drafts.all()) == len([*p.app.drafts.folder.glob("[!.]*.json")])
        )
        if text:
            self.window.do(lambda p: p.app.edit(Path(level)))
            # The file may have had a line added, or the level may be a generated one that was never changed.
            is_kept = self.window.ask(lambda p: Path(level).exists() or p.editor.draft.has_changes)
            assert not is_kept or self.window.ask(lambda p: p.editor.draft.text).rstrip() == text.rstrip()

    def check_editor(self):
        """Every text that it has written can be read, and undo and redo lead back to this one."""

        def undo_and_redo(p):
            editor, draft, text, count = (
                p.editor,
                p.editor.draft,
                p.editor.draft.text,
                min(5, len(p.editor.draft.undos)),
            )
            for step in [draft.undo] * count + [draft.redo] * count:
                editor.take_step(step)
                assert not editor.unreadable, editor.unreadable
            return draft.text == text and not p.game.tracker.gesture

        assert self.window.ask(undo_and_redo)

    def check_for_fault(self):
        """A level that the monkey has saved may rightly be refused. No other fault is allowed."""
        while fault := self.window.ask(lambda p: p.fault and (str(p.fault), str(p.level))):
            message, level = fault[0], Path(fault[1])
            assert level.is_relative_to(self.home) and message.startswith(level.name), message
            self.refusals.add(message)
            self.window.do(lambda p: p.session.start_afresh(level_at_fault=True))

    def check_log(self):
        log = self.window.log.read_text()
        for message in self.refusals:
            log = log.replace(message + "\n", "")
        assert not log, log

    def check_records(self):
        saved = json.loads((self.home / "saved.json").read_text())["best"][self.title]
        assert all(saved[level] <= best for level, best in self.records.items())
        self.records = saved

    def watch(self):
        self.window.frames(15)

    def check(self):
        """With every key let go, the game must be fit to play on."""
        window, game = self.window, self.game
        self.send(*(word for key in HELD for word in ("keyup", key)))
        self.let_go()
        if self.pad:
            self.pad.plug(True)  # which lets go of all that it held
        window.frames()
        self.check_for_fault()
        held = window.ask(
            lambda p: [
                *p.controls.held,
                *(repr(h) for h in (p.menu, *p.listening()) if h.pressed is not None),
            ]
        )
        assert not held, held
        window.ask(
            lambda p: (p.set("fullscreen", False), p.set("quality", "auto"), p.menu.close(), p.let_go())
        )
        if window.ask(lambda p: p.session.in_editor):
            self.check_editor()
            return
        assert not window.ask(lambda p: bool(STUCK[game](p)))
        self.check_records()
        before = window.ask(lambda p: (p.resume(), p.rules.time))[1]
        window.wait(lambda p: p.rules.time != before or p.paused or p.fault)

    def play(self, seconds=float("inf"), moves=float("inf")):
        weights = {self.key: 30, self.button: 25, self.click: 10, self.hold: 8, self.grab: 9, self.let_go: 6}
        weights |= {
            self.anywhere: 4,
            self.watch: 4,
            self.resize: 1.5,
            self.focus: 1,
            self.reload: 1,
            self.level: 0.5,
        }
        weights |= {self.edit: 1, self.kill: 0.15, self.gamepad: 10, self.mod: 0.25, self.resume: 0.5}
        in_editor = weights | {
            self.grab: 0,
            self.scribble: 45,
            self.edit_by_key: 25,
            self.edit: 2.5,
            self.key: 10,
        }
        if self.game == "drop_dummy":
            weights |= {self.build: 12, self.join: 20, self.meddle: 12}
        end = time.monotonic() + seconds
        try:
            while time.monotonic() < end and self.counts.total() < moves:
                self.window.frames(1)  # the last move's input may yet open the editor
                self.check_for_fault()
                now = in_editor if self.window.ask(lambda p: p.session.in_editor) else weights
                (move,) = self.chance.choices(list(now), list(now.values()))
                self.counts[move.__name__] += 1
                move()
                self.check_for_fault()
                assert all(abs(number) < 1e9 for number in self.window.ask(numbers))  # no NaN passes this
                if self.counts.total() % CHECK_EVERY == 0:
                    self.check()
            self.check()
            self.check_log()
        except Exception as error:
            error.add_note(f"After {self.counts.total()} moves, the last of which were {list(self.recent)}")
            raise


def wear(window, times):
    """Restart and change level, with the lab and the menu in use. Returns the memory in MB, and the nodes."""
    for number in range(times):
        if number % 2:
            window.ask(lambda p: (p.restart(), p.menu.open(), p.menu.close()))
        else:
            window.ask(lambda p: p.open((all := p.info.levels())[number // 2 % len(all)]))
        window.ask(lambda p: p.set_lab(number % 4 == 0))
        window.frames()
    window.ask(lambda p: (p.open(p.info.find_level(None)), setattr(p, "paused", True)))
    window.frames(3)
    return window.ask(lambda p: (memory(p), nodes(p)))


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--restarts", type=int)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with own_display() as display, tempfile.TemporaryDirectory() as folder:
        monkey = Monkey(display, options.game, Path(folder), options.seed, steady=False)
        try:
            if options.restarts:
                before, after = wear(monkey.window, 60), wear(monkey.window, options.restarts)
                print(
                    f"{options.game}: {before[0]:.0f} MB, then {after[0]:.0f}; {before[1]} nodes, then {after[1]}"
                )
            else:
                monkey.play(seconds=options.minutes * 60)
                print(f"{options.game}: {monkey.counts.total()} moves, {monkey.window.ask(memory):.0f} MB")
                print(dict(monkey.counts))
        finally:
            monkey.window.close()


if __name__ == "__main__":
    main()

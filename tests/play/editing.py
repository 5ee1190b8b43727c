"""A game's editor in a real window, worked with real input."""

import itertools
import math
import time

from tests.helpers import command
from tests.play.window import Window


class EditorWindow(Window):
    """Places in the level are (x, y, z). Those in the window are pairs, as for any Window."""

    def place(self, where):
        return where if len(where) == 2 else self.ask(lambda p: p.editor.view.to_screen(where))

    def tap(self, where):
        self.click(*self.place(where))

    def drag(self, *path, stride=60, button=1):
        """Press at the first place, go through the others, and let go."""
        places = [self.place(where) for where in path]
        scale = self.ask(lambda p: p.base.win.getYSize()) / 720
        self.move(*places[0])
        self.press(button)
        for (x, y), (to_x, to_y) in itertools.pairwise(places):
            count = math.ceil(math.dist((x, y), (to_x, to_y)) / stride)
            for share in (n / count for n in range(1, count + 1)):
                at = (round((a + (b - a) * share) * scale) for a, b in ((x, to_x), (y, to_y)))
                self.xdotool("mousemove", "--window", self.id, "--", *at)
                self.frames(1)
        self.release(button)

    def handle(self, shape, number=0):
        """Where one of the handles is in the window."""
        return self.ask(
            lambda p: [
                p.editor.view.to_screen(one.point) for one in p.editor.handles() if one.shape == shape
            ][number]
        )

    def pick(self, name):
        """Choose a thing in the palette, which may have to be scrolled to."""

        def scroll_to(p):
            palette = p.game.hud.palette
            palette.chosen = [choice.name for choice in palette.choices.values()].index(name)
            palette.reveal()
            palette.offset = palette.target

        self.do(scroll_to)
        self.frames()
        self.click(*self.middle_in("palette", name))

    def middle_in(self, part, text):
        """The middle of a label in one part of the editor's HUD."""

        def find(p):
            label = next(w for w in getattr(p.game.hud, part).walk() if getattr(w, "text", None) == text)
            scale = 720 / p.game.hud.window_size[1]
            return (label.pixel_x + label.width / 2) * scale, (label.pixel_y + label.height / 2) * scale

        return self.ask(find)

    def press_in_row(self, key, button=0):
        """Press a button in the inspector's row for a key: one of its values by number, or "−" or "+"."""

        def scroll_to(p):
            inspector = p.game.hud.inspector
            inspector.chosen = [one.name for one in inspector.subject.keys].index(key)
            inspector.reveal()
            inspector.offset = inspector.target

        def find(p):
            row = p.game.hud.inspector.button(p.game.hud.inspector.chosen)
            one = row.steps["−+".index(button)] if isinstance(button, str) else row.values[button]
            return [
                (at + size / 2) * 720 / p.game.hud.window_size[1]
                for at, size in ((one.pixel_x, one.width), (one.pixel_y, one.height))
            ]

        self.do(scroll_to)
        self.frames()
        self.click(*self.ask(find))

    def type_in(self, key, text, button=0):
        self.press_in_row(key, button)
        self.send("type", "--", text)
        self.key("Return")

    @property
    def text(self):
        return self.ask(lambda p: p.editor.draft.text)

    def save_and_check(self, game, path):
        """Press Save. The file must then hold the editor's text, and pass --check."""
        text = self.text
        self.click_on("Save")
        assert path.read_text("utf-8") == text
        assert command(game, "--check", path.stem).stdout.startswith(f"{path.name}: ok")

    def settle(self):
        """Wait for the camera to arrive."""
        self.wait(lambda p: p.editor.camera.pose == p.editor.camera.wanted)

    def advice(self):
        """The solver's last word: its state and its words."""
        self.wait(lambda p: p.editor.advice.state != "thinking" or time.sleep(0.05))
        return tuple(self.ask(lambda p: p.editor.advice[:2]))

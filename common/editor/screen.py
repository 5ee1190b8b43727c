"""The editor's screen. It turns keys into commands, and keeps the panels up to date."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from common.app.screens import Layer, Screen
from common.editor import actions
from common.editor.editor import Editor
from common.editor.hud import EditorHud
from common.editor.marks import FAULT
from common.editor.pages import EditorPages
from common.editor.palette import Palette
from common.editor.pointer import PointerTracker
from common.input.actions import MENU, TRY_OUT, Handlers, perform
from common.inspector import Command, Subject
from common.levels.advice import Advice
from common.levels.errors import LevelError
from common.levels.finding import bare_name
from common.menus.parts import Entry
from common.screens.game import Services
from common.screens.pad_pointer import PadPointer
from common.view import Pixel

USUAL_DISTANCE = 42.0  # units from the camera, for which the worlds' fog is set
HUD_GAP = 0.12  # seconds between updates of the panels in a drag, which leaves the time for the drag itself
VIEW_STEP = 80  # pixels that an arrow key moves the view
ARROWS = {actions.LEFT: (-1, 0), actions.RIGHT: (1, 0), actions.UP: (0, -1), actions.DOWN: (0, 1)}
WHEEL = {"scroll up": 1, "scroll down": -1}
VIEW_BUTTONS = {
    "plus": actions.ZOOM_IN,
    "minus": actions.ZOOM_OUT,
    "turn": actions.VIEW_LEFT,
    "tilt": actions.TILT,
    "expand": actions.FIT,
}
UNREADABLE = Subject("Its text has a mistake", (), {}, print, "Mend it in your text editor, or press Undo.")


class EditorScreen(Screen):
    layer = Layer.PLAY
    modal = True
    table = actions.TABLE

    def __init__(
        self, editor: Editor[Any], services: Services, entries: Callable[[], dict[str, Entry]]
    ) -> None:
        """`entries` gives the menu's ways to other levels."""
        self.session, self.menu, self.controls, self.preferences, self.notices, *_ = services
        self.editor = editor
        self.editing, self.state, self.camera = editor.editing, editor.state, editor.camera
        self.pages = EditorPages(self.menu, self.session, self.editing)
        self.menu.sections = {}
        self.menu.show_main_page = lambda: self.pages.show_main(self.share, entries())
        self.hud = hud = EditorHud(self.menu, Palette(editor.choices(), editor.choose), self.play)
        hud.name_button.action = self.pages.rename
        hud.status.action = self.show_fault
        self.pad_pointer = PadPointer(hud)
        self.tracker = PointerTracker(editor, hud)
        self.drawn_for: object = None  # the view and the stage's edges that the marks were drawn for
        self.last_advice: Advice | None = None
        self.hud_is_stale = False
        self.waited = 0.0  # seconds since the panels were brought up to date
        editor.catch_up()
        is_new = not self.state.camera
        self.refresh_hud()
        self.lay_out(math.inf)
        self.camera.refresh(0, self.controls.width)
        hud.palette.offset = hud.palette.target = min(self.state.scrolled, hud.palette.reach)
        if is_new:
            self.fit()
            self.camera.jump_to(self.camera.wanted)

    @property
    def has_dialog(self) -> bool:
        return False

    @property
    def outdated(self) -> bool:
        return self.editor.needs_new_stage or self.editor.stage.quality != self.preferences.quality

    # Commands

    def handlers(self) -> Handlers:
        camera, editor = self.camera, self.editor
        return {
            TRY_OUT: self.play,
            MENU: self.escape,
            actions.SAVE: self.editing.save,
            actions.UNDO: partial(editor.take_step, editor.draft.undo),
            actions.REDO: partial(editor.take_step, editor.draft.redo),
            actions.SNAP: editor.switch_snapping,
            actions.ZOOM_IN: partial(camera.zoom, 1),
            actions.ZOOM_OUT: partial(camera.zoom, -1),
            actions.VIEW_LEFT: partial(camera.turn, 1),
            actions.VIEW_RIGHT: partial(camera.turn, -1),
            actions.TILT: camera.tilt,
            actions.FIT: self.fit,
            **{action: partial(self.arrow, *way) for action, way in ARROWS.items()},
            **({} if editor.unreadable else editor.own_handlers()),
        }

    def play(self) -> None:
        self.let_go()
        try:
            if self.editor.unreadable:
                raise LevelError(self.editor.unreadable.words)
            self.session.try_out(self.editor.to_play(), self.editor.prepare)
        except LevelError as error:
            self.notices.notify(f"It cannot be played yet: {error.problem}")
            if self in self.session.screens.layers.values():
                self.show_fault()

    def show_fault(self) -> None:
        if place := self.editor.advice.place:
            self.editor.select_culprit(place)
            point = self.editor.culprit(place)
            if point and not self.hud.on_stage(self.camera.view.to_screen(point)):
                self.camera.look_at(point)

    def share(self) -> None:
        advice = self.editor.advice
        files = [] if self.editor.unreadable else self.editor.files_used()
        self.pages.share(files, advice.words if advice.state == "fault" else "")

    def fit(self) -> None:
        if not self.editor.unreadable:
            self.editor.fit()

    def escape(self) -> None:
        """Step back from whatever is under way. With nothing under way, open the menu."""
        if self.tracker.gesture:
            self.let_go()
        elif self.editor.unreadable or not self.editor.step_back():
            self.menu.open()

    def arrow(self, across: int, down: int) -> None:
        if self.editor.unreadable or not self.editor.nudge(across, down):
            self.camera.pan(Pixel(across * VIEW_STEP, down * VIEW_STEP), Pixel(0, 0))

    # Input

    def on_widgets(self, key: str) -> bool:
        if self.tracker.gesture:
            return False
        with self.tracker.explaining_errors():
            used = self.hud.handle(key, self.controls.pointer)
            if key == "left mouse down":
                self.tracker.press_on_panels()
            return used
        return True

    def on_key(self, key: str) -> bool:
        pointer = self.controls.pointer
        button = key.rpartition(" ")[0]  # such as "left mouse"
        with self.tracker.explaining_errors():
            if key == "focus lost":
                self.let_go()
            elif key in WHEEL and self.hud.on_stage(pointer):
                self.camera.zoom(WHEEL[key], pointer)
            elif key.endswith("mouse down") and not self.tracker.gesture and self.hud.on_stage(pointer):
                self.tracker.press(button)
            elif key.endswith("mouse up") and button == self.tracker.button:
                self.tracker.release()
            elif not self.tracker.gesture or key in MENU.keys:
                perform(self.controls.with_modifiers(key), self.handlers())
        return True

    def let_go(self) -> None:
        self.tracker.cancel()

    # A frame

    def before_frame(self, seconds: float) -> None:
        editor = self.editor
        if editor.is_behind:  # the file has changed, perhaps under a gesture
            self.let_go()
            editor.catch_up()
        self.tracker.carry_from_palette()
        self.tracker.follow()
        advice = editor.unreadable or editor.ask_solver()
        if advice is not self.last_advice:
            self.last_advice = advice
            editor.advice = self.explained(advice)
            editor.needs_drawing = True

    def explained(self, advice: Advice) -> Advice:
        """A thing that the solver does not know may be in a mod that is off."""
        if advice.place and (mod := self.session.mods.needed_by(LevelError("", **advice.place._asdict()))):
            return advice._replace(
                words=f'It needs the mod "{mod.name}": leave, and turn that on under Make, Mods'
            )
        return advice

    def draw(self, seconds: float) -> None:
        editor, hud, stage = self.editor, self.hud, self.editor.stage
        stage.calm = self.preferences.settings.reduced_motion
        self.hud_is_stale |= editor.needs_drawing
        self.waited += seconds
        if not self.tracker.gesture or self.waited > HUD_GAP:
            if self.hud_is_stale:
                self.refresh_hud()
            self.lay_out(self.preferences.eased(self.waited))
            self.hud_is_stale, self.waited = False, 0.0
        self.camera.refresh(self.preferences.eased(seconds), self.controls.width)
        self.state.camera, self.state.scrolled = self.camera.wanted, hud.palette.offset
        if not self.tracker.gesture and hud.palette.take_a_picture():
            self.editing.adviser.wake()
        hud.cache.frame()
        width, height = hud.window_size
        left, top, right, _ = hud.marks.free
        stage.show_view(self.camera.view, scale=max(1, self.camera.pose.distance / USUAL_DISTANCE))
        stage.crop(left / width, right / width, top / height)
        editor.refresh(seconds)
        if editor.needs_drawing or self.drawn_for != (self.camera.view, hud.marks.free):
            editor.needs_drawing = False
            self.drawn_for = self.camera.view, hud.marks.free
            self.draw_marks()
        self.pad_pointer.refresh(self.controls, self.controls.pad_has_pointer and not self.menu.page)
        if Layer.MENU not in self.session.screens:
            self.menu.draw(seconds)  # it fades out after it has left the stack

    def lay_out(self, seconds: float) -> None:
        hud = self.hud
        chosen = hud.palette.choices.get(self.state.choice)
        hud.large = self.preferences.settings.large_text
        hint = chosen.hint if chosen else ""
        hud.notice.say("" if self.menu.page else self.notices.text or hint)
        hud.palette.show_chosen(self.state.choice)
        hud.lay_out(Pixel(-1, -1) if self.menu.page else self.controls.pointer, seconds)
        hud.cache.look_for_changes()
        self.camera.covered = hud.covered

    def refresh_hud(self) -> None:
        editor, hud, draft = self.editor, self.hud, self.editor.draft
        handlers = self.handlers()
        hud.title.text = bare_name(draft.path)
        hud.saved.text = "Saved" if draft.path.exists() and not draft.has_changes else "Not saved yet"
        if self.editing.is_built_in:
            hud.saved.text = "Built in, so it saves as a copy"
        hud.history.offer(
            [Command(one.button, one.button.lower(), handlers[one]) for one in (actions.UNDO, actions.REDO)]
        )
        for button, steps in zip(hud.history.buttons, (draft.undos, draft.redos), strict=True):
            button.opacity = 1 if steps else 0.4
        hud.filing.offer([Command("Save", "save", self.editing.save), Command("Share", "share", self.share)])
        icons = [icon for icon in VIEW_BUTTONS if icon != "turn" or editor.can_turn_view]
        hud.camera.offer([Command("", icon, handlers[VIEW_BUTTONS[icon]]) for icon in icons])
        hud.inspect(UNREADABLE if editor.unreadable else editor.subject())
        hud.tools.offer([] if editor.unreadable else editor.tools())
        hud.pages.offer([] if editor.unreadable else editor.page_buttons())
        hud.offers.offer([] if editor.unreadable else editor.offers())
        hud.show_advice(editor.advice)

    def draw_marks(self) -> None:
        editor, marks = self.editor, self.hud.marks
        marks.begin(self.camera.view)
        if not editor.unreadable:
            editor.draw_marks(marks)
            place = editor.advice.place
            if place and not self.tracker.gesture and (point := editor.culprit(place)):
                marks.note(editor.advice.words, point, FAULT, is_pinned=True)
        marks.end()

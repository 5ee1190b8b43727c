"""A lesson that was handed out, in a real window: its page, the list, and a teacher's own copy."""

from common.lessons.library import lessons_at
from tests.common.test_lessons import PAGE, lesson_in, zipped

STEPS = "".join(f"{number}. Step {number}\n" for number in range(1, 41))
LONG_PAGE = f"{PAGE}\n| Ball | *v* |\n|---|---|\n| A | |\n\n{STEPS}\n## Questions\n\nThe end\n"


def test_a_handed_out_lesson(play, home, tmp_path):
    def scrolled():
        window.wait(lambda p: p.menu.sheet.parts[-1].offset == p.menu.sheet.parts[-1].target)
        return window.ask(lambda p: p.menu.sheet.parts[-1].offset)

    files = {"page.md": LONG_PAGE, "lab.toml": 'readouts = ["px"]', "teacher.md": "42"}
    archive = zipped(lesson_in(tmp_path / "lesson", files), home / "lessons/handout.zip", "Year 9/")
    lesson_in(home / "lessons/bad", {"page.md": "# Bad\n\n![](gone.png)"})
    window = play("drop_dummy", archive, "--size", "1024x768")
    window.do(lambda p: p.set("large_text", True))
    assert window.ask(lambda p: (p.lab.measuring, p.lab.setup.readouts)) == [True, ["px"]]
    assert {"Momentum", "Use the scene.", "Two balls", "Ball", "v"} <= window.labels().keys()
    assert "The end" not in window.labels()

    window.move(480, 500)
    window.send("click", 5)
    by_wheel = scrolled()
    window.press()
    window.move(480, 300)
    window.release()
    by_drag = scrolled()
    window.key("Next")
    assert 0 < by_wheel < by_drag < scrolled()
    in_view = window.labels().keys()
    window.click_on("To the experiment")
    window.wait(lambda p: not p.menu.visible or not p.menu.sheet)
    window.click(*window.ask(lesson_button))
    assert window.labels().keys() == in_view
    window.click(*window.middle_of("Questions"))
    assert scrolled() and "The end" in window.labels()

    window.do(lambda p: p.open_page("Learn", "Lessons", "Bad"))
    assert 'page.md: line 3: there is no "gone.png" in the lesson' in window.labels()
    window.do(lambda p: p.open_page("Learn", "Lessons", "Make or hand out a lesson", "The pendulum"))
    (copy,) = lessons_at(home / "lessons/My pendulum")
    assert not copy.faults() and not (copy.folder / "teacher.md").exists()

    window.do(lambda p: p.open(p.info.find_level(None)))
    assert window.ask(lambda p: p.lab.setup.readouts) != ["px"] and not window.ask(lesson_button)


def lesson_button(p):
    """The middle of the Lesson button, wherever it is, or nothing."""
    scale = 720 / p.hud.window_size[1]
    labels = [w for hud in p.listening() for w in hud.widgets() if getattr(w, "text", "") == "Lesson"]
    return [at * scale for w in labels[:1] for at in (w.pixel_x + w.width / 2, w.pixel_y + w.height / 2)]

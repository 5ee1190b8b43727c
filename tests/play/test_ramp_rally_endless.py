"""Endless in a real window."""

from tests.play.test_ramp_rally import aim
from tests.play.test_ramp_rally_modes import SMALL, menu_by_pointer


def sink(window, under_par):
    def drop(p):
        state = p.rules.hole.state
        state.strokes, state.sunk_at = p.rules.hole.layout.par - under_par, state.time

    window.do(drop)


def test_a_seed_is_played_kept_and_continued(play):
    window = play("ramp_rally", *SMALL)
    window.do(lambda p: setattr(p.settings, "reduced_motion", True))  # so that there are no films
    menu_by_pointer(window, "Endless seed", "4", "2", "Play")
    window.click_on("Tee Off")
    assert "Level par · Seed 42" in window.labels()
    aim(window, 90, 0.1)
    window.release()
    window.wait(lambda p: p.rules.can_shoot)

    # If the next hole is late, the frames go on, and the window's own process proves nothing.
    window.do(lambda p: setattr(p.rules.supply, "prove", None))
    window.do(lambda p: setattr(p.rules.supply, "prove_ahead", lambda *holes: False))
    sink(window, 0)
    window.wait(lambda p: p.game.notices.text == "The next hole is on its way")
    window.do(lambda p: delattr(p.rules.supply, "prove_ahead"))
    window.wait(lambda p: p.rules.number == 2)
    sink(window, 1)
    window.wait(lambda p: p.rules.number == 3)
    assert {"1 under par · Seed 42", "★ New best: 1 under par"} <= set(window.labels())

    name, level = window.ask(lambda p: (p.rules.hole.layout.name, str(p.level)))
    fairway = window.ask(lambda p: p.rules.hole.layout.fairway)
    menu_by_pointer(window, "Keep hole")
    window.do(lambda p: setattr(p.game.session, "seed", 9))
    menu_by_pointer(window, name.replace("'", ""))
    assert window.ask(lambda p: p.rules.hole.layout.fairway) == fairway
    menu_by_pointer(window, "Endless")
    assert "Level par · Seed 9" in window.labels() and window.ask(lambda p: str(p.level)) == level
    menu_by_pointer(window)
    assert "Best: 1 under par" in window.labels() and "Practice" not in window.labels()
    window.key("Escape")
    window.key("Escape")
    window.click_on("Continue")
    assert "1 under par · Seed 42" in window.labels()
    window.key("c")
    assert {"Running total · 1 under par", "Best on this seed: 1 under par"} <= set(window.labels())
    assert window.ask(lambda p: (p.rules.number, p.fault)) == [3, None]

"""What is played for the README's animations."""

from common.window.engine import start_engine

start_engine(sound=False)

from common.kinematics import Vec  # noqa: E402
from tests.play.test_ragdoll_maze import legs  # noqa: E402
from tests.play.test_ramp_rally import aim  # noqa: E402
from tests.ramp_rally.caddie import best_shot, hole  # noqa: E402


def golf(window):
    window.frames(30)
    window.click_on("Tee Off")
    shot = (47, 0.75)  # over the ramp
    while window.ask(lambda p: p.rules.hole.state.sunk_at) is None:
        aim(window, *shot, moves=6)
        window.release()
        window.wait(lambda p: not p.rules.hole.state.rolling)
        position, time = window.ask(lambda p: (p.rules.hole.ball.position, p.rules.hole.state.time))
        shot = best_shot(hole(1, Vec(*position), time), delays=(0.4, 0.7))
    window.frames(80)


def maze(window):
    for way, _, there in legs(window):
        window.hold("wasd"[way], there)
    window.frames(130)


def dummy(window):
    window.frames(50)
    for spot, key in (
        ((-4, 0, -3), None),
        ((-2, 0, -5), "b"),
        ((5, 0.6, -4), None),
        ((2, 0, -2), "c"),
        ((-5, 1.2, 4.5), None),
    ):
        window.move(*window.on_screen(spot))
        window.key(key) if key else window.click(*window.on_screen(spot))
        window.frames(8)
    window.frames(60)
    x, y = window.on_screen(lambda p: p.rules.actors[6].rig.poses()[1, :3])
    window.move(x, y)
    window.frames(10)
    window.press()
    window.hold("e", lambda p: not p.rules.hand or p.rules.hand.target[1] > 4)
    for step in (-30, -70, -110, -130, -130, -90, 0, 120, 280):
        window.move(x + step, y - step / 4)
    window.release()
    window.key("f")
    window.frames(80)
    window.key("f")
    window.frames(70)


def lab(window):
    window.key("p")
    window.wait(lambda p: p.rules.time > 3.9)
    window.key("p")
    window.frames(20)
    for _ in range(22):
        window.key("comma")
    window.frames(60)


FILMS = {"lab": lab, "ramp_rally": golf, "ragdoll_maze": maze, "drop_dummy": dummy}

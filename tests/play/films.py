"""What is played for the README's animations."""

from common.window.engine import start_engine

start_engine(sound=False)

from tests.play.test_ragdoll_maze import legs  # noqa: E402
from tests.play.test_ramp_rally import aim  # noqa: E402


def golf(window):
    window.wait(lambda p: not p.game.director.film)
    aim(window, window.ask(lambda p: (p.rules.hole.layout.cup - p.rules.hole.ball.position).heading), 0.73, 8)
    window.release()
    window.wait(lambda p: p.rules.hole.is_over or p.rules.can_shoot)
    window.frames(45)
    window.do(lambda p: p.rules.practise(3))
    window.frames(215)


def maze(window):
    for way, _, there in legs(window):
        if window.ask(lambda p: p.rules.elapsed) > 6:
            break
        window.hold("wasd"[way], there)


def dummy(window):
    window.frames(300)


def lab(window):
    window.key("p")
    window.wait(lambda p: p.rules.time > 3.9)
    window.key("p")
    window.frames(20)
    for _ in range(22):
        window.key("comma")
    window.frames(60)


# Each film's game, its level, what is done before the camera runs, and what is played.
FILMS = {
    "lab": ("drop_dummy", "bounces", lambda p: p.toggle_lab(), lab),
    "ramp_rally": ("ramp_rally", "garden", lambda p: p.rules.practise(1), golf),
    "ragdoll_maze": ("ragdoll_maze", "01-lock-and-key", lambda p: p.set("maze_hat", "Party hat"), maze),
    "drop_dummy": ("drop_dummy", "seesaw", lambda p: p.restart(), dummy),
}

"""What is played for the README's animations."""

from common.window.engine import start_engine

start_engine(sound=False)

from tests.play.test_ramp_rally import aim  # noqa: E402


def shoot(window, heading, power):
    aim(window, heading, power, 8)
    window.release()
    window.wait(lambda p: p.rules.hole.is_over or p.rules.can_shoot)
    window.frames(25)


def golf(window):
    window.wait(lambda p: not p.game.director.film)
    shoot(window, 108.3, 0.99)
    window.do(lambda p: (p.open(p.info.find_level("overdrive")), p.rules.practise(2), p.hide_notice()))
    window.do(lambda p: p.game.director.skip())
    shoot(window, 96, 0.85)


def maze(window):
    for key, cell in zip("dwdswds", [(2, 2), (2, 1), (3, 1), (3, 4), (3, 2), (5, 2), (5, 3)], strict=True):
        window.hold(key, lambda p, cell=cell: p.rules.state.spot.cell == cell)
    window.hold("d", lambda p: p.rules.state.won)
    window.frames(40)


def dummy(window):
    window.frames(300)


# Each film's game, its level, what is done before the camera runs, and what is played.
FILMS = {
    "ramp_rally": ("ramp_rally", "quarry", lambda p: p.rules.practise(5), golf),
    "ragdoll_maze": ("ragdoll_maze", "heave-ho", lambda p: p.set("maze_hat", "Party hat"), maze),
    "drop_dummy": ("drop_dummy", "crash-test", lambda p: p.restart(), dummy),
}

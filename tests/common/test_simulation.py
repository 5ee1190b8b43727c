import random

import pytest
from pytest import approx

from common.simulation import STEP, Clock


@pytest.mark.parametrize("rate", [15, 30, 60, 144, 240])
def test_a_second_is_120_steps_at_any_frame_rate(rate):
    clock = Clock()
    assert sum(len(list(clock.steps(1 / rate))) for _ in range(rate * 10)) == 1200


def test_the_blend_is_the_time_left_over():
    clock, chance, time, steps = Clock(), random.Random(1), 0, 0
    for _ in range(1000):
        seconds = chance.uniform(0, 0.05)
        time, steps = time + seconds * 0.35, steps + len(list(clock.steps(seconds, 0.35)))
        assert 0 <= clock.blend < 1
        assert (steps + clock.blend) * STEP == approx(time)


def test_a_stall_slows_the_game_instead_of_piling_up_steps():
    clock = Clock()
    assert len(list(clock.steps(3600))) == 12
    assert len(list(clock.steps(1 / 60))) == 2

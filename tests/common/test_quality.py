import pytest

from common.window.quality import AutoQuality


def settle(costs):
    auto = AutoQuality("Intel HD Graphics 400")
    for frame in range(900):
        auto.watch(0.4 if frame % 50 == 0 else max(1 / 60, costs[auto.name]))  # with a stall now and then
    return auto.name


@pytest.mark.parametrize(
    ("high", "medium", "chosen"), [(0.004, 0.003, "high"), (0.03, 0.015, "medium"), (0.3, 0.03, "low")]
)
def test_auto_settles_on_the_best_that_holds_60(high, medium, chosen):
    assert settle({"high": high, "medium": medium, "low": 0.02}) == chosen


def test_a_software_renderer_starts_low():
    assert AutoQuality("llvmpipe (LLVM 15.0.6, 256 bits)").name == "low"

import pytest

from common.lab.setup import LabSetup
from common.levels.errors import LevelError
from common.levels.tables import make


@pytest.mark.parametrize(
    ("table", "problem"),
    [
        ({"readouts": ["Sped"]}, 'did you mean "speed"'),
        ({"graphs": [["speed", "height"]]}, "must have one unit"),
        ({"graphs": ["x", "z", "vx", "vz"]}, "there is room for 3"),
        ({"ruler": [[0, 0], [0, 1]]}, "should be two places"),
        ({"gates": [[[0, 1, 0], [0, 1, 0]]]}, "the same place twice"),
    ],
)
def test_a_mistake_in_a_setup_is_explained(table, problem):
    with pytest.raises(LevelError, match=problem):
        make(LabSetup, table)

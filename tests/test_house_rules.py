"""The shape of the source. Its layers are in .importlinter, which `tests/run.py --lint` checks."""

import grimp
import pytest

from common.folders import PACK
from tests.helpers import GAMES, command

LARGEST_CIRCLE = 6  # files that import each other
MOST_FILES = 12  # in a package


def test_no_large_circle_of_imports():
    graph = grimp.build_graph("common", *GAMES, cache_dir=None)  # it counts those under TYPE_CHECKING too
    reaches = {module: graph.find_upstream_modules(module) for module in graph.modules}
    for module, imported in reaches.items():
        circle = {module} | {other for other in imported if module in reaches[other]}
        assert len(circle) <= LARGEST_CIRCLE, circle


@pytest.mark.parametrize("top", ["common", *GAMES])
def test_no_package_is_crowded(top):
    for package in (file.parent for file in (PACK / top).rglob("__init__.py")):
        if package.name != "entities":  # it has a file for each thing in the game, however many there are
            assert len(list(package.glob("*.py"))) <= MOST_FILES, package


@pytest.mark.parametrize("game", GAMES)
def test_only_drop_dummy_loads_pybullet(game):
    result = command(game, "--headless", "--seconds", 0, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert result.returncode == 0
    assert ("pybullet" in result.stderr) == (game == "drop_dummy")

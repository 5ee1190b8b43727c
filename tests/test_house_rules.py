"""Who may import what."""

import ast

import pytest

from common.folders import PACK
from tests.helpers import GAMES, command


def imports(package):
    for path in (PACK / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                for name in (
                    [node.module] if isinstance(node, ast.ImportFrom) else [n.name for n in node.names]
                ):
                    yield path.relative_to(PACK).as_posix(), name.split(".")[0]


@pytest.mark.parametrize("package", ["common", *GAMES])
def test_imports_go_one_way(package):
    for file, module in imports(package):
        assert module == package or module not in GAMES, file
        assert module not in ("panda3d", "direct") or package == "common", file
        assert module != "pybullet" or file.startswith("drop_dummy/physics/"), file


@pytest.mark.parametrize("game", GAMES)
def test_only_drop_dummy_loads_pybullet(game):
    result = command(game, "--headless", "--seconds", 0, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert result.returncode == 0
    assert ("pybullet" in result.stderr) == (game == "drop_dummy")

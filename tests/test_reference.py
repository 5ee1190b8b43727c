"""Holds the reference to the code: all that it names exists, and the things that we ship use nothing else."""

import ast
import importlib
import inspect
import re
from random import Random

import numpy as np
import pytest
from ursina import Entity

from common.folders import PACK
from common.scripting.game_object import GameObject
from common.scripting.level import Level
from tests.helpers import GAMES
from tests.mods import info_of, load

REFERENCE = (PACK / "docs/make/reference.md").read_text("utf-8")
FOREIGN = {name for kind in (Entity, np, np.ndarray, list, dict, set, str, Random) for name in dir(kind)}


def for_mods(game):
    return (PACK / f"docs/make/{info_of(game).command}-mods.md").read_text("utf-8")


def first_cells(text):
    """The code in the first column of each table."""
    return [code for cell in re.findall(r"(?m)^\| (`.*?) \|", text) for code in re.findall("`(.*?)`", cell)]


def members(file):
    """The methods and attributes that a file's classes have."""
    names = set()
    for kind in (
        node for node in ast.walk(ast.parse(file.read_text("utf-8"))) if isinstance(node, ast.ClassDef)
    ):
        names |= {node.name for node in kind.body if isinstance(node, ast.FunctionDef)}
        targets = [getattr(node, "target", None) or getattr(node, "targets", [None])[0] for node in kind.body]
        names |= {target.id for target in targets if isinstance(target, ast.Name)}
        names |= {
            n.attr for n in ast.walk(kind) if isinstance(n, ast.Attribute) and isinstance(n.ctx, ast.Store)
        }
    return names


def test_each_module_has_the_names_under_its_heading():
    sections = re.findall(r"(?m)^## `(.*)`\n((?:(?!## ).*\n)*)", REFERENCE)
    assert len(sections) >= 5
    for module, text in sections:
        for code in first_cells(text):
            assert hasattr(importlib.import_module(module), re.match(r"\w+", code)[0]), (module, code)


@pytest.mark.parametrize("game", GAMES)
def test_the_shared_hooks_and_calls_are_the_same_in_each_game(game):
    rules = load(game)
    level = getattr(rules, "hole", rules)
    hooks = re.search(r"(?s)## Hooks\n(.*?)\n## ", REFERENCE)[1]
    calls = re.search(r"(?s)## The level\n(.*?)\n## ", REFERENCE)[1]
    assert isinstance(level, Level) and len(first_cells(calls)) >= 10
    for owner, codes in ((level.find(GameObject)[0], first_cells(hooks)), (level, first_cells(calls))):
        for code in codes:
            name, _, arguments = code.removeprefix("level.").partition("(")
            member = getattr(owner, name)
            if arguments:
                inspect.signature(member).bind(*re.findall(r"\w+", arguments))
    own = {name for name, value in vars(GameObject).items() if inspect.isfunction(value) and name[0] != "_"}
    assert own <= {code.partition("(")[0] for code in first_cells(hooks)}


@pytest.mark.parametrize("game", GAMES)
def test_a_games_page_names_only_what_exists(game):
    files = [*(PACK / game).rglob("*.py"), *(PACK / "common").rglob("*.py")]
    defined = {name for file in files for name in members(file)}
    defined |= {
        name for file in files for name in re.findall(r"(?m)^(?:class |def )?(\w+)", file.read_text("utf-8"))
    }
    for code in first_cells(for_mods(game)):
        assert re.match(r"[\w.]+", code)[0].rpartition(".")[2] in {*defined, "maze"}, code


@pytest.mark.parametrize("game", GAMES)
def test_built_in_things_and_examples_use_only_documented_names(game):
    documented = set(re.findall(r"\w+", " ".join(re.findall("`(.*?)`", REFERENCE + for_mods(game)))))
    things = [*(PACK / game / "entities").glob("*.py"), *PACK.glob(f"docs/examples/*/{game}/entities/*.py")]
    kit = [
        file for folder in ("common", game) for file in (PACK / folder).rglob("*.py") if file not in things
    ]
    ours = {name for file in kit for name in members(file)} - FOREIGN
    ours -= {name for file in things for name in members(file)}
    missing = set()
    for file in things:
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and re.match(rf"common|{game}\b(?!\.entities)", node.module):
                missing |= {(alias.name, file.name) for alias in node.names if alias.name not in documented}
            elif isinstance(node, ast.Attribute) and node.attr in ours - documented:
                missing.add((node.attr, file.name))
    assert not missing, " ".join(f"{name} ({file})" for name, file in dict(sorted(missing)).items())


def test_the_examples_are_short_and_each_is_played_in_a_test():
    played = "".join(file.read_text("utf-8") for file in (PACK / "tests").rglob("test_*.py"))
    examples = sorted((PACK / "docs/examples").iterdir())
    assert len(examples) >= 8
    for example in examples:
        assert sum(len(file.read_text("utf-8").splitlines()) for file in example.rglob("*.py")) < 40, example
        assert re.search(rf'["/]{example.name}"', played), example

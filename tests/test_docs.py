"""The manual's examples run, and what it names is there. tests/play/test_modding.py plays its mods."""

import ast
import pkgutil
import re

import pytest

from common.folders import PACK
from common.storage.records import list_originals
from tests.helpers import GAMES, command

PAGES = [*PACK.glob("*.md"), *(PACK / "docs").rglob("*.md")]


def info(game):
    return pkgutil.resolve_name(f"{game}.__main__:INFO")


@pytest.mark.parametrize("game", GAMES)
def test_the_example_levels_and_the_built_in_ones_pass_check(game, tmp_path):
    page = (PACK / f"docs/make/{info(game).noun}-files.md").read_text("utf-8")
    examples = re.findall(r"```(?:toml|text)\n(.*?)```", page, re.DOTALL)
    for number, text in enumerate(examples):
        (tmp_path / f"{number}.level").write_text(text, "utf-8")
    result = command(game, "--check", *sorted(tmp_path.iterdir()), "nowhere")
    lines = result.stdout.splitlines()
    assert [line.split(",")[0] for line in lines[:-1]] == [f"{n}.level: ok" for n in range(len(examples))]
    assert examples and result.returncode == 1 and lines[-1].startswith("nowhere: no such file")

    # Golf's other courses take long, and ramp_rally/test_every_course.py solves and plays each of them.
    chosen = ["classic", "todays-round"] if game == "ramp_rally" else []
    result = command(game, "--check", *chosen)
    assert result.returncode == 0, result.stdout
    names = chosen or [path.stem for path in info(game).built_in_levels()]
    assert [line.split(".")[0] for line in result.stdout.splitlines()] == names


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(PACK)))
def test_links_lead_somewhere(page):
    text = re.sub(r"`[^`\n]+`", "", page.read_text("utf-8"))  # a link in `code` is only an example
    for link, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", text):
        target = page.parent / (link or page.name)
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", one).replace(" ", "-") for one in headings], (
                link,
                anchor,
            )


@pytest.mark.parametrize("game", GAMES)
def test_every_entity_file_says_what_to_try(game):
    for path in (PACK / game / "entities").glob("[!_]*.py"):
        assert "Try it:" in ast.get_docstring(ast.parse(path.read_text("utf-8"))), path.name


@pytest.mark.parametrize("game", ["ramp_rally", "ragdoll_maze"])
def test_the_shipped_game_is_not_taken_for_a_mod(game):
    listed = (PACK / game / "originals.txt").read_text("utf-8")
    assert listed == list_originals(info(game)), "after changing how a game plays, run: python .ci/seal.py"


@pytest.mark.parametrize("page", ["maintain/how-it-works.md", "maintain/developing.md", "teach/physics.md"])
def test_the_files_and_methods_that_a_page_names_exist(page):
    text = (PACK / "docs" / page).read_text("utf-8")
    for path in re.findall(r"`((?:common|tests|assets|drop_dummy|ra\w+_\w+)/[\w/.]*)`", text):
        assert (PACK / path).exists(), path
    for kind, method, path in re.findall(r"`(\w+)\.(\w+)`,? in\s+`([\w/]+\.py)`", text):
        source = (PACK / path).read_text("utf-8")
        assert f"class {kind}" in source and f"def {method}(" in source, (kind, method)

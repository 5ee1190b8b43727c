"""Editing a level's text: any run of edits, undo, saving, the file changing meanwhile, and unsaved work."""

import codecs
import random

import pytest

from common.levels.document import LARGEST_FILE
from common.levels.draft import Draft
from common.levels.errors import LevelError
from common.levels.merging import merged
from common.levels.toml.document import TomlDocument, table_at, tables_named
from common.storage.drafts import DraftFiles
from common.storage.editing import Editing, level_to_edit
from drop_dummy.__main__ import INFO as DUMMY
from ramp_rally.__main__ import INFO as GOLF

ODD = """\
# A title
NAME = 'Odd'   # spaced out

[[Hole]]  # the first
Par=3
tee = [ -7.50, -18 ]
cup = [7, 1e0]
fairway = [
    [-11, -24],  # near left
    [-11, 24],
    [11, 24], [11, -24],
]
ramp = [{ position = [5, 0] }, {Position=[1,2], heading=5}]
[hole.bumper]
position = [0, 0]


# The second
[[hole]]
par = 2
tee = [0, -5]
cup = [0, 5]
wall = { start = [1, 1], end = [2, 2] }
  [[hole.sand]]
  corners = [[0, 0], [1.50, 0], [1, 1]]"""
STYLES = {
    "plain": lambda data: data,
    "Windows": lambda data: codecs.BOM_UTF8 + data.replace(b"\n", b"\r\n"),
    "mixed": lambda data: data.replace(b"\n", b"\r\n", 5),
}
SOURCES = [ODD.encode(), *(GOLF.find_level(name).read_bytes() for name in ("classic", "garden"))]
SOURCES += [DUMMY.find_level(name).read_bytes() for name in ("catapult", "newtons-cradle")]


def model_of(table):
    """A table with each table in it in a list, however it was written, and with no empty lists."""
    found = {}
    for key, value in table.items():
        if value and len(tables := tables_named(table, key)) == (
            len(value) if isinstance(value, list) else 1
        ):
            found[str(key)] = list(map(model_of, tables))
        elif value != []:
            found[str(key)] = value
    return found


def paths_in(table, path=()):
    for name in (name for name in table if name != "ends"):
        for index, inner in enumerate(tables_named(table, name)):
            yield (*path, (name, index))
            yield from paths_in(inner, (*path, (name, index)))


def edit_both(document, model, chance):
    """Make one random edit to a document, and the same one to a model of its tables."""
    paths = list(paths_in(model))
    path = chance.choice(paths or [()])
    table, way = table_at(model, path), chance.randrange(7) if paths else 2
    parent, (name, index) = (table_at(model, path[:-1]), path[-1]) if path else (model, ("", 0))
    rows = [key for key, value in table.items() if isinstance(value, list) and isinstance(value[0], list)]
    if way == 0:
        changes = {}
        for one in chance.sample([(), *paths], 2):
            key = chance.choice(["name", "size", "position", "open"])
            value = chance.choice([None, 2, 0.25, True, 'a "b" # c', "[[hole]]", [1, 2.5], [[1, 2], [3, 4]]])
            changes[one] = {key: value}
            table_at(model, one).update({key: value}) if value else table_at(model, one).pop(key, None)
        return document.with_changes(changes)
    if way == 1 and rows:
        key = chance.choice(rows)
        row = table[key] = list(table[key])
        at = chance.randrange(len(row))
        row[at : at + 1] = chance.choice([[[9, 8]], [[7.5, 6], row[at]], [] if len(row) > 1 else [[0, 0]]])
        return document.with_key(path, key, row)
    if way in (1, 2):
        fields = {"position": [chance.randrange(9), 1]}
        table.setdefault(name := chance.choice(["ramp", "bumper", "wall", "pin"]), []).append(dict(fields))
        return document.with_table(path, name, fields)
    if way == 3:
        parent[name] += [model_of(table), model_of(table)]
        return document.with_sources(path[:-1], name, [document.source(path)] * 2)
    if way == 4 and index:
        parent[name][0], parent[name][index] = parent[name][index], parent[name][0]
        return document.with_swapped((*path[:-1], (name, 0)), path)
    doomed = chance.sample(paths, min(2, len(paths)))
    for one in sorted(doomed, reverse=True):
        del table_at(model, one[:-1])[one[-1][0]][one[-1][1]]
    return document.without_tables(doomed)


@pytest.mark.parametrize("seed", range(45))
def test_after_any_edits_the_file_says_what_was_meant_and_undo_gives_the_first_bytes(seed, tmp_path):
    chance, path = random.Random(seed), tmp_path / "level.toml"
    style = chance.choice(list(STYLES))
    path.write_bytes(first := STYLES[style](SOURCES[seed % 5 if seed % 2 else 0]))
    draft = Draft(path)
    model = model_of(TomlDocument(draft.text).tables())
    for _ in range(12):
        draft.change(edit_both(TomlDocument(draft.text), model, chance).text)
        model = model_of(model)
        if chance.random() < 0.3:
            draft.save(path)
    draft.save(path)
    last = path.read_bytes()
    assert model_of(TomlDocument.read(path).tables()) == model
    if style == "Windows":
        assert last.startswith(codecs.BOM_UTF8) and last.count(b"\n") == last.count(b"\r\n")
    for steps, step, wanted in ((draft.undos, draft.undo, first), (draft.redos, draft.redo, last)):
        while steps:
            step()
        draft.save(path)
        assert path.read_bytes() == wanted


def test_what_does_not_change_in_a_list_keeps_its_spelling_and_its_comments():
    document, hole = TomlDocument(ODD), (("hole", 0),)
    assert document.with_changes({hole: {"par": 3, "cup": [7, 1], "tee": (-7.5, -18.0)}}).text == ODD
    assert document.with_key(hole, "tee", [-7.5, 2]).text == ODD.replace("-18 ]", "2 ]")
    longer = document.with_key(hole, "fairway", [[-11, -24], [-12, 0], [-11, 24], [11, 24], [11, -24]]).text
    assert "[-11, -24],  # near left\n    [-12, 0],\n    [-11, 24]," in longer
    sand = document.with_key((("hole", 1), ("sand", 0)), "corners", [[0, 0], [1.5, 0], [2, 2], [1, 1]])
    assert sand.text.rstrip().endswith("corners = [[0, 0], [1.50, 0], [2, 2], [1, 1]]")
    swapped = document.with_swapped(hole, (("hole", 1),)).text
    assert swapped.index("# A title") < swapped.index("# The second") < swapped.index("# the first")


@pytest.mark.parametrize(
    ("ours", "theirs", "both"),
    [
        ("A b c d", "a b c D", "A b c D"),
        ("A b c d", "a B c d", "A B c d"),
        ("a b c d e", "A b c d", "A b c d e"),
        ("A b c d", "A b c D", "A b c D"),
        ("A b c d", "X b c d", None),
        ("a d", "a B c d", None),
        ("a b c d e", "a b c d f", None),
        ("a b x c d", "a b C d", None),
    ],
)
def test_a_merge_takes_both_sides_or_neither(ours, theirs, both):
    lines = [text and text.replace(" ", "\n") for text in ("a b c d", ours, theirs, both)]
    assert merged(*lines[:3]) == merged(lines[0], lines[2], lines[1]) == lines[3]


@pytest.fixture
def opened():
    """Opens a course as the editor does. Its notices are in `.said`."""

    def open_level(path):
        said = []
        editing = Editing(GOLF, path, DraftFiles("golf", said.append), adviser=None)
        editing.said = said
        return editing

    return open_level


def change(editing, old, new):
    editing.draft.change(editing.draft.text.replace(old, new))
    editing.keep()
    editing.files.finish()


@pytest.fixture
def mine(tmp_path):
    (path := tmp_path / "mine.toml").write_text(ODD, "utf-8")
    return path


def test_saving_with_no_change_leaves_the_file_untouched(opened, mine):
    before = mine.stat()
    assert opened(mine).save() and mine.stat().st_ino == before.st_ino


def test_a_built_in_level_is_saved_as_a_copy(opened):
    classic = GOLF.find_level(None)
    before, editing = classic.read_bytes(), opened(classic)
    change(editing, "par = 3", "par = 6")
    assert editing.save() and editing.save() and classic.read_bytes() == before
    assert [path.name for path in GOLF.users_folder.iterdir()] == ["my classic.toml"]
    assert editing.draft.path.read_bytes() == before.replace(b"par = 3", b"par = 6")
    assert not editing.files.all()


def test_a_change_in_the_file_is_merged_even_if_saving_comes_first(opened, mine):
    change(editing := opened(mine), "par = 2", "par = 5")
    mine.write_text(ODD.replace("Par=3", "Par=4"), "utf-8")
    editing.save()
    assert mine.read_text("utf-8") == ODD.replace("Par=3", "Par=4").replace("par = 2", "par = 5")


@pytest.mark.parametrize("theirs", [ODD.replace("par = 2", "par = 7").encode(), ODD.encode("utf-16")])
def test_when_both_change_one_line_each_keeps_a_file(opened, mine, theirs):
    change(editing := opened(mine), "par = 2", "par = 5")
    mine.write_bytes(theirs)
    editing.save()
    assert mine.read_bytes() == theirs
    assert mine.with_name("mine 2.toml").read_text("utf-8") == ODD.replace("par = 2", "par = 5")
    assert any("mine 2.toml" in line and "left as it is" in line for line in editing.said)


def test_a_clash_that_cannot_be_saved_beside_the_file_never_writes_over_it(opened, mine, monkeypatch):
    change(editing := opened(mine), "par = 2", "par = 5")
    mine.write_text(theirs := ODD.replace("par = 2", "par = 7"), "utf-8")
    monkeypatch.setattr(editing, "spare_path", lambda: mine / "no folder.toml")
    assert not editing.save() and mine.read_text("utf-8") == theirs
    assert "par = 5" in editing.files.all()[mine].text


def test_unsaved_work_comes_back_with_what_has_changed_in_the_file_since(opened, mine):
    change(opened(mine), "par = 2", "par = 5")
    mine.write_text(ODD.replace("Par=3", "Par=4"), "utf-8")
    again = opened(mine)
    assert again.draft.text == ODD.replace("Par=3", "Par=4").replace("par = 2", "par = 5")
    assert again.draft.has_changes and again.save() and not again.files.all()


def test_a_new_level_that_was_never_saved_comes_back_and_a_damaged_draft_is_left_alone(opened):
    editing = opened(level_to_edit(GOLF, None))
    change(editing, "par = 3", "par = 9")
    (damaged := editing.files.folder / "damaged.json").write_text("{")
    assert "par = 9" in opened(level_to_edit(GOLF, None)).draft.text
    assert damaged.exists() and not GOLF.users_folder.exists()


def test_a_file_that_is_deleted_meanwhile_is_written_again(opened, mine):
    editing = opened(mine)
    mine.unlink()
    assert editing.save() and mine.read_text("utf-8") == ODD


def test_renaming_moves_the_file_and_a_copy_leaves_it(opened, mine):
    change(editing := opened(mine), "par = 2", "par = 5")
    editing.rename(renamed := mine.with_name("Zoë's.toml"))
    change(editing, "par = 5", "par = 6")
    editing.save_copy(copy := mine.with_name("copy.toml"))
    assert sorted(mine.parent.iterdir()) == [renamed, copy] and not editing.files.all()
    assert "par = 5" in renamed.read_text("utf-8") and "par = 6" in copy.read_text("utf-8")


def test_an_edit_that_would_make_the_file_too_large_to_open_is_refused(mine):
    draft = Draft(mine)
    with pytest.raises(LevelError, match="larger than the limit"):
        draft.change(ODD + "#" * LARGEST_FILE)
    assert draft.text == ODD


def test_which_file_the_command_line_edits(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert level_to_edit(GOLF, "Garden") == GOLF.find_level("garden")
    assert level_to_edit(GOLF, "castle") == GOLF.users_folder.resolve() / "castle.toml"
    assert level_to_edit(GOLF, "class/castle.toml") == tmp_path.resolve() / "class" / "castle.toml"
    (tmp_path / "word.toml").write_bytes(ODD.encode("utf-16"))
    for name, problem in (("word.toml", "not UTF-8"), (".", "this is a folder")):
        with pytest.raises(LevelError, match=problem):
            level_to_edit(GOLF, name)

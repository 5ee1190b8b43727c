"""What the inspector shows while nothing is selected: the tool in use, and the maze's size, world and tip."""

from functools import partial
from typing import TYPE_CHECKING, Any

from common.inspector import KeyInfo, Subject
from common.worlds.world import world_files
from ragdoll_maze.editor.tiles import about
from ragdoll_maze.editor.tools import SMALLEST, TOOLS
from ragdoll_maze.levels.drawing import LARGEST, LONGEST_TIP

if TYPE_CHECKING:
    from ragdoll_maze.editor.editor import MazeEditor


def subject(editor: "MazeEditor") -> Subject:
    limits = ((SMALLEST, LARGEST),)
    keys = [
        KeyInfo("columns", "whole", limits=limits, is_needed=True),
        KeyInfo("rows", "whole", limits=limits, is_needed=True),
        KeyInfo("world", "choice", choices=tuple(sorted(world_files("ragdoll_maze"))), is_needed=True),
        KeyInfo("tip", "text", limits=((0, LONGEST_TIP),), about="the player sees it at the start"),
    ]
    columns, rows = editor.size
    values = {"columns": columns, "rows": rows, "world": editor.world_name, "tip": editor.map.drawing.tip}
    title, words = describe_tool(editor)
    return Subject(title, keys, values, partial(set_key, editor), words)


def describe_tool(editor: "MazeEditor") -> tuple[str, str]:
    """The name of the tool, or of the tile that it paints, and how to use it."""
    tool, tile = TOOLS[editor.state.tool], editor.tile
    if not tool.uses_tile:
        return editor.state.tool, f"{tool.hint}."
    hint = "Tap where it goes" if tile.start or tile.goal else tool.hint
    return editor.tiles.name_of(tile), f"{about(tile)}\n{hint}."


def set_key(editor: "MazeEditor", key: str, value: Any) -> None:
    columns, rows = editor.size
    if key == "world":
        editor.take(editor.map.with_world(value))
    elif key == "tip":
        editor.take(editor.map.with_tip(value or ""))
    elif key == "columns":
        editor.resize((value, rows))
    else:
        editor.resize((columns, value))

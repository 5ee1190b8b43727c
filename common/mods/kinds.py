"""Finds the kinds of thing that a game has, in the files of its entities folder and of each mod's."""

import importlib
import inspect
import re
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from types import ModuleType
from typing import ForwardRef
from weakref import WeakKeyDictionary

from common.faults import ModError, shown_path
from common.folders import PACK, layer_of
from common.levels.progress import checkpoint
from common.mods.layers import entity_files
from common.mods.slips import check_file_names, check_slips
from common.mods.tunables import check_tunables
from common.things import Kind, Thing

# The pack's things up to release 0.4.0. A mod's class takes the name of any later one, whatever its file.
OLD_NAMES = {
    "drop_dummy": "arena ball balloon blast brick cube domino pegboard pin platform ragdoll ramp seesaw"
    " stairs trampoline wrecking_ball",
    "ragdoll_maze": "conveyor door gate ghost ice key pit portal ragdoll spook start tower wall",
    "ramp_rally": "ball bumper cup gate hill jump ramp sand slope spinner sweeper trees tunnel wall"
    " water windmill",
}
# The base classes that each module has been checked for. A file that is saved again is a new module.
_checked: WeakKeyDictionary[ModuleType, set[str]] = WeakKeyDictionary()


def find_kinds(package: str, base: type[Kind]) -> dict[str, type[Kind]]:
    """The subclasses of `base` in a package such as "ramp_rally.entities", by their names in level files.

    A file's main thing has the file's name. Each has its class's name too, if that differs.
    """
    game = package.partition(".")[0]
    files, own = entity_files(game), entity_files(game, [PACK])
    kinds: dict[str, type[Kind]] = {}
    taken_over = {}
    newer = {name for name in own.keys() - OLD_NAMES[game].split() if files[name] == own[name]}
    check_file_names(game)
    for name, file in sorted(files.items()):
        module = load(f"{package}.{own.get(name, file).stem}", file, base)
        things = things_in(module.__name__)
        for kind in (kind for kind in things if issubclass(kind, base)):
            if snake_case(kind) in newer and file != own.get(name) and not is_only_a_part(kind):
                taken_over[snake_case(kind)] = kind
            elif snake_case(kind) != name and not is_only_a_part(kind):
                taken = snake_case(kind) in files or snake_case(kind) in kinds
                kinds[f"{name}_{snake_case(kind)}" if taken else snake_case(kind)] = kind
            if name_of(kind) == name:
                kinds[name] = kind
    return kinds | taken_over


def is_only_a_part(kind: type[Thing]) -> bool:
    """Whether no level file could make one: it is private, or needs another thing, as a sail does."""
    needs = [field.annotation for field in kind.model_fields.values() if field.is_required()]
    needs_thing = any(
        isinstance(n, ForwardRef) or (isinstance(n, type) and issubclass(n, Thing)) for n in needs
    )
    return needs_thing or kind.__name__.startswith("_")


def load(name: str, file: Path, base: type[Thing]) -> ModuleType:
    """Import an entity file, and check it."""
    checkpoint()
    try:
        module = importlib.import_module(name)
    except SyntaxError as error:
        error.filename = error.filename or str(file)  # Python leaves it out for a file that is not text
        raise
    except SystemExit as error:
        refusal = RuntimeError("this would close the game: take it out")
        raise refusal.with_traceback(error.__traceback__) from None
    done = _checked.setdefault(module, set())
    if base.__name__ not in done:
        check_slips(module, base)
        if not done:
            check_tunables(module)
        done.add(base.__name__)
    return module


def things_in(module: str) -> list[type[Thing]]:
    """The kinds of thing that a module defines, in order."""
    classes = dict.fromkeys(value for value in vars(sys.modules[module]).values() if isinstance(value, type))
    return [kind for kind in classes if issubclass(kind, Thing) and kind.__module__ == module]


def snake_case(kind: type) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", kind.__name__).lower()


def name_of(kind: type[Thing]) -> str:
    """A kind's name in level files. A file's main thing is the one named like it, or else the last."""
    file = kind.__module__.rpartition(".")[2].lower()
    things = things_in(kind.__module__) if kind.__module__ in sys.modules else []
    alike = [thing for thing in things if thing.__name__.lower() == re.sub(r"[-_ ]", "", file)]
    return file if (alike or things or [kind])[-1].__name__ == kind.__name__ else snake_case(kind)


def owners(
    kinds: Iterable[type[Kind]], attribute: str, split: Callable[[str], Iterable[str]]
) -> dict[str, type[Kind]]:
    """Which kind has each key or map character. A mod's wins over the pack's, and any other tie is a clash.

    `split` turns the value of a kind's attribute into the keys or characters that it asks for.
    """
    found: dict[str, type[Kind]] = {}
    for kind in dict.fromkeys(kinds):
        if not any(attribute in vars(base) for base in kind.__mro__ if base.__module__ == kind.__module__):
            continue  # it has only inherited them from a thing in another file
        for mark in split(getattr(kind, attribute)):
            other = found.setdefault(mark, kind)
            file, others_file = Path(inspect.getfile(kind)), Path(inspect.getfile(other))
            if (layer_of(file) == PACK) != (layer_of(others_file) == PACK):  # only one is a mod's
                found[mark] = other if layer_of(file) == PACK else kind
            elif file == others_file and not (attribute in vars(kind) and attribute in vars(other)):
                # One has inherited it from the other, so the file's main thing gets it.
                found[mark] = kind if name_of(kind) == file.stem.lower() else other
            elif other is not kind:
                rival = other.__name__ if file == others_file else others_file.name
                rival = rival if layer_of(file) == layer_of(others_file) else shown_path(others_file)
                message = f'{rival} uses the {attribute.removesuffix("s")} "{mark}" too: change one of them'
                raise ModError.at(kind, message, attribute, also=others_file)
    return found

"""Adds a beginner's explanation to the errors that Python gives for ordinary slips."""

import ast
import difflib
import inspect
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from types import FrameType, ModuleType

# Where a name that was never imported may be found. The first to have it as its own is suggested.
MODULES = (
    "ragdoll_maze.maze",
    "ragdoll_maze.puzzle",
    "ragdoll_maze.rules",
    "ramp_rally.rules",
    "drop_dummy.body",
    "drop_dummy.fitting",
    "drop_dummy.rules",
    "common.kinematics",
    "common.stage",
    "common.things",
    "common",
    "ursina",
)
PYTHON_MODULES = ("math", "random", "itertools")  # that a mod may have forgotten to import
INNER_MODULES = ("theme", "color", "time")  # that are imported from one of the MODULES
# A pattern to look for in Python's message, and what to say then.
ADVICE = {
    r"invalid character '[“”‘’]'": 'Use straight "quotes", and a plain text editor.',  # noqa: RUF001
    r"unicode error\) 'utf-8'|null bytes|Non-UTF-8|decode byte": "Save the file as plain text, in UTF-8.",
    r"^(IndentationError|TabError)": "The lines of a block must start with the same number of spaces.",
    r"name 'self' is not": "self is known only inside a method, and must come first in its brackets.",
    r"^UnboundLocalError": "To remember something between calls, keep it on self, as in self.count += 1",
    r"\w\.\w+\(\) takes 0 positional arguments but": "A method needs self first, as in def helper(self):",
    r"'NoneType' object": "Something here is None. Does a function lack its return?",
    r'concatenate str \(not "(int|float)"': 'To put a number in text, write f"Score: {number}".',
    r"'(method|function)'": "To call it, put () after its name.",
    r"can't set attribute": "A Vec or a shape cannot be changed. Make a new one, as in Vec(x + 1, z).",
    r"'float' object has no attribute 'dt'": "Here, time is the seconds so far, as in look.y = 2 * time",
    r"^RecursionError": "Does a method call itself?",
}


def nearest(name: str, names: Iterable[str], cutoff: float = 0.65) -> str:
    """The name that is most like a misspelt one, or nothing."""
    choices = {other.lower(): other for other in names if not other.startswith(("_", "model_"))}
    matches = difflib.get_close_matches(name.lower(), choices, 1, cutoff)
    return choices[matches[0]] if matches else ""


def advice_for(error: Exception, frame: FrameType | None) -> str:
    """A sentence to put after an error's message, or nothing. `frame` is that of the line to blame."""
    text = f"{type(error).__name__}: {error}"
    advice = next((advice for pattern, advice in ADVICE.items() if re.search(pattern, text)), "")
    if frame and not advice:
        advice = about_names(error, frame)
    return f".\n{advice}" if advice else ""


def about_names(error: Exception, frame: FrameType) -> str:
    """Advice for a name that is misspelt or was never imported, or nothing."""
    name = getattr(error, "name", None) or ""
    guess = ""
    package = frame.f_globals.get("__package__")
    if isinstance(error, ModuleNotFoundError):
        if Path(frame.f_code.co_filename).with_name(f"{name}.py").exists():
            return f"For a file beside this one, write: from {package}.{name} import ..."
        guess = nearest(name, [*MODULES, *sys.stdlib_module_names])
    elif isinstance(error, ImportError) and (found := re.search(r"import name '(\w+)'", str(error))):
        return import_for(found[1]) or did_you_mean(nearest(found[1], dir(sys.modules.get(name))))
    elif isinstance(error, NameError):
        if hasattr(frame.f_locals.get("self"), name):
            return did_you_mean(f"self.{name}")
        if advice := import_for(name):
            return advice
        guess = nearest(name, [*frame.f_locals, *frame.f_globals, *frame.f_builtins])
    elif isinstance(error, AttributeError) and name and type(error.obj) not in (int, float, tuple):
        guess = nearest(name, set(dir(error.obj)) - {name})
    elif isinstance(error, TypeError | ValueError):
        circle = frame.f_globals.get("Circle")
        if "Circle" in frame.f_code.co_names and getattr(circle, "__module__", "").startswith("ursina"):
            return "This Circle is Ursina's. For a shape, write: from common.kinematics import Circle"
    return did_you_mean(guess)


def did_you_mean(guess: str) -> str:
    return f"Did you mean {guess}?" if guess else ""


def import_for(name: str) -> str:
    """Advice on how to import a name, or nothing."""
    if name in PYTHON_MODULES:
        return f"Add this at the top of the file: import {name}"
    home = home_of(name)
    return f"Add this at the top of the file: from {home} import {name}" if home else ""


def home_of(name: str) -> str:
    """The module that a name should be imported from, or nothing."""
    origins = {module: origin_of(name, module) for module in MODULES if has_name(module, name)}
    homes = [module for module, origin in origins.items() if origin == module]
    homes += [module for module in list(sys.modules) if ".entities." in module and defines(module, name)]
    homes += origins.values()  # last, where the MODULES got it from, such as collections.abc
    return homes[0] if homes else ""


def has_name(module: str, name: str) -> bool:
    value = getattr(sys.modules.get(module), name, None)
    return name in INNER_MODULES if isinstance(value, ModuleType) else value is not None


def defines(module: str, name: str) -> bool:
    """Whether a name is that of a class or a function that was written in a module."""
    value = getattr(sys.modules[module], name, None)
    return getattr(value, "__module__", "") == module


def origin_of(name: str, module: str) -> str:
    """Where a module has a name from: itself, unless it only imports the name for its own use.

    A constant or a type alias does not know its module, so this reads the import lines.
    """
    if name in getattr(sys.modules[module], "__all__", ()):
        return module
    try:
        lines = ast.parse(inspect.getsource(sys.modules[module])).body
    except (OSError, SyntaxError):  # the file has been changed since it was imported
        return module
    for line in lines:
        if isinstance(line, ast.ImportFrom) and line.module and not line.module.startswith(module):
            for_itself = [alias.name for alias in line.names if not alias.asname]  # not `Tile as Tile`
            if name in for_itself:
                return line.module
    return module

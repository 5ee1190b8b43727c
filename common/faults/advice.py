"""Adds a beginner's explanation to the errors that Python gives for ordinary slips."""

import difflib
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from types import FrameType, ModuleType

# Where a name that was never imported may be found. The first to have it is suggested.
MODULES = (
    "ragdoll_maze.maze",
    "ragdoll_maze.rules",
    "ramp_rally.rules",
    "drop_dummy.body",
    "drop_dummy.fitting",
    "common.kinematics",
    "common.stage",
    "common.things",
    "common",
    "ursina",
)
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
    if name in ("math", "random", "itertools"):
        return f"Add this at the top of the file: import {name}"
    entity_modules = [module for module in sys.modules if ".entities." in module]
    for module in (*MODULES, *entity_modules):
        if offers(module, name):
            return f"Add this at the top of the file: from {module} import {name}"
    return ""


def offers(module: str, name: str) -> bool:
    """Whether a name should be imported from a module. A game's also has names that it imports for itself."""
    value = getattr(sys.modules.get(module), name, None)
    if value is None or (isinstance(value, ModuleType) and name not in ("theme", "color", "time")):
        return False
    if module.startswith(("common", "ursina")):
        return True
    if ".entities." in module:
        return getattr(value, "__module__", "") == module
    game = module.partition(".")[0]
    return getattr(value, "__module__", module).startswith(game)

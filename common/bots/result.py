"""How a bot's run ended. If it failed, the result has the calls and the decisions that led to that."""

import itertools
import linecache
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from common.bots.process import BotError, Call, TooSlowError
from common.faults import Fault
from common.words import short

LONGEST_MESSAGE = 240  # characters
MOST_CALLS = 8  # of a longer traceback, the middle is left out
LAST_DECISIONS = 5


class Result(NamedTuple):
    file: Path
    progress: str
    fault: Fault | None = None  # why it did not finish
    calls: tuple[str, ...] = ()  # the outermost first, as in Python's own tracebacks
    decisions: tuple[str, ...] = ()
    was_too_slow: bool = False

    def __str__(self) -> str:
        if self.fault:
            return f"{self.file.name}: did not finish ({self.progress})\n{self.explanation()}"
        return f"{self.file.name}: finished in {self.progress}"

    def explanation(self) -> str:
        lines = [str(self.fault)]
        for heading, items in self.history().items():
            lines += [f"{heading}:", *(f"    {item}" for item in items)]
        return "\n".join(lines)

    def history(self) -> dict[str, tuple[str, ...]]:
        """What led to the fault, under headings."""
        parts = {"The calls that led to it": self.calls, "Its last decisions": self.decisions}
        return {heading: items for heading, items in parts.items() if items}


def failure(result: Result, error: BotError, decisions: Sequence[object]) -> Result:
    """The result, with an error explained."""
    linecache.checkcache()  # the files may have been saved since the last run
    file, line = result.file, error.line
    if error.calls:  # the last may be in a helper's file
        file, line = Path(error.calls[-1].file), error.calls[-1].line
        if file == result.file.resolve():
            file = result.file  # under the name that its author knows
    message = " ".join(textwrap.wrap(str(error)[:1000], 80))  # breaks up very long words
    fault = Fault(
        f"{file.name}, line {line}" if line else file.name,
        textwrap.shorten(message, LONGEST_MESSAGE, placeholder="…"),
        code_at(str(file), line),
    )
    last = tuple(map(str, decisions[-LAST_DECISIONS:]))
    calls = traceback_lines(error.calls)
    return result._replace(
        fault=fault, calls=calls, decisions=last, was_too_slow=isinstance(error, TooSlowError)
    )


def code_at(file: str, line: int) -> str:
    return short(linecache.getline(file, line).strip(), LONGEST_MESSAGE)


def traceback_lines(calls: Sequence[Call]) -> tuple[str, ...]:
    """A line for each call. A function that calls itself over and over gets only one."""
    lines = []
    for (file, line, function), repeats in itertools.groupby(calls):
        count = len(list(repeats))
        where = f"{Path(file).name}, line {line}"
        if function != "<module>":
            where += f", in {function}"
        if count > 1:
            where += f" ({count} times)"
        lines.append(f"{where}: {code_at(file, line)}")
    if len(lines) > MOST_CALLS:
        half = MOST_CALLS // 2
        lines[half - 1 : -half] = [f"({len(lines) - MOST_CALLS + 1} more calls)"]
    return tuple(lines)

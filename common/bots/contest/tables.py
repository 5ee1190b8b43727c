"""A contest's results, as text for the terminal and as a workbook."""

import sys
from pathlib import Path

from common.bots.contest.contest import Contest, Standing
from common.bots.process import show
from common.faults import Fault
from common.workbooks import Cell, Chart, Series, Sheet, write_workbook


def verdict(row: Standing) -> str:
    """How a bot did, in a line: with several levels, the first reason why it did not finish one."""
    if not row.marks:
        return f"did not run: {row.entry.problem}"
    fault = next((mark.result.fault for mark in row.marks if mark.result.fault), None)
    if len(row.marks) > 1:
        words = f"finished {row.finished} of {len(row.marks)}"
    else:
        progress = row.marks[0].result.progress
        words = f"did not finish ({progress})" if fault else f"finished in {progress}"
    return f"{words}: {reason(fault, row.entry.file)}" if fault else words


def reason(fault: Fault, file: Path) -> str:
    """A fault in one line. The row has the bot's name already, so that is repeated only with a line."""
    return fault.message if fault.place == file.name else f"{fault.place}: {fault.message}"


def level_names(contest: Contest) -> list[str]:
    """Each level's name, with its folder if another has the same."""
    stems = [level.stem for level in contest.levels]
    return [
        one.stem if stems.count(one.stem) == 1 else f"{one.parent.name}/{one.name}" for one in contest.levels
    ]


def table(contest: Contest) -> str:
    """A row for each file. A level's marks are under its number, and a star says that it was not finished."""
    rows = contest.ranking()
    has_columns = len(contest.levels) > 1  # with one level, its marks are the average
    numbers = range(1, len(contest.levels) + 1) if has_columns else ()
    heading = "Marks" + "".join(f"{number:5} " for number in numbers)
    width = max(len(name) for name in ("Bot", *(row.entry.name for row in rows)))
    lines = [f"Rank  {'Bot':{width}}  {heading}  Result"]
    for row in rows:
        marks = f"{row.average:5.1f}" if row.marks else ""
        if has_columns:
            marks += "".join(f"{one.marks:5.0f}{'*' if one.result.fault else ' '}" for one in row.marks)
        lines.append(
            f"{row.place or '-':>4}  {row.entry.name:{width}}  {marks:{len(heading)}}  {verdict(row)}"
        )
    return "\n".join(lines)


def report(contest: Contest) -> str:
    """For each bot that crashed, what led to its first crash; and then the table, with its key."""
    names = level_names(contest)
    parts = []
    for row in contest.ranking():
        for name, mark in zip(names, row.marks, strict=False):
            if mark.result.calls:
                parts.append(f"{row.entry.name}, in {name}: {mark.result.explanation()}\n")
                break
    parts.append(table(contest))
    if len(names) > 1:
        key = ", ".join(f"{number} {name}" for number, name in enumerate(names, 1))
        parts.append(f"Levels: {key}. Seed {contest.seed}. * Not finished: part marks.")
    return "\n".join(parts)


def publish(contest: Contest, workbook: Path | None) -> bool:
    """Print the report, and save a workbook if one is wanted. Returns False if that cannot be done."""
    show(report(contest))
    try:
        if workbook:
            save_workbook(contest, workbook)
    except OSError as error:
        print(f"{workbook}: cannot save the table there: {error.strerror}", file=sys.stderr)
        return False
    return True


def save_workbook(contest: Contest, path: Path) -> None:
    """Raises OSError if the file cannot be written."""
    names = level_names(contest)
    ranking: list[list[Cell]] = []
    runs: list[list[Cell]] = []
    for row in contest.ranking():
        marks: list[Cell] = [row.average, row.finished, *(mark.marks for mark in row.marks)]
        if not row.marks:  # the file was not run, so its cells are blank
            marks = [None] * (2 + len(names))
        ranking.append([row.entry.name, row.place, *marks, verdict(row)])
        for name, (points, result, _) in zip(names, row.marks, strict=False):
            fault = reason(result.fault, result.file) if result.fault else None
            runs.append([row.entry.name, name, points, "no" if fault else "yes", result.progress, fault])
    chart = Chart("Marks out of 100", "Bot", "Marks", [Series("Marks", 0, 2)], bars=True)
    terms: list[list[Cell]] = [["Game", contest.terms.info.title], ["Seed", str(contest.seed)]]
    terms += [["Level", str(level)] for level in contest.levels]
    sheets = [
        Sheet("Ranking", ["Bot", "Rank", "Marks", "Levels finished", *names, "Result"], ranking, [chart]),
        Sheet("Each level", ["Bot", "Level", "Marks", "Finished", "How far", "Why it stopped"], runs),
        Sheet("Settings", ["Setting", "Value"], terms),
    ]
    write_workbook(path, sheets)

"""A three-way merge: it joins two people's changes to one text, line by line, as git does."""

from difflib import SequenceMatcher

# The first line that an edit replaces, the one after the last, and the new lines.
Edit = tuple[int, int, tuple[str, ...]]


def edits_between(old: list[str], new: list[str]) -> set[Edit]:
    edits: set[Edit] = set()
    for kind, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if kind == "equal":
            continue
        if end - start == new_end - new_start:  # each line by itself, so that it clashes with fewer others
            pairs = enumerate(zip(old[start:end], new[new_start:new_end], strict=True), start)
            edits |= {(number, number + 1, (now,)) for number, (was, now) in pairs if now != was}
        else:
            edits.add((start, end, tuple(new[new_start:new_end])))
    return edits


def merged(base: str, ours: str, theirs: str) -> str | None:
    """The base with both sets of changes. None if they touch the same lines."""
    lines = base.split("\n")
    edits = sorted(edits_between(lines, ours.split("\n")) | edits_between(lines, theirs.split("\n")))
    result: list[str] = []
    done, was_one_for_one = 0, True
    for start, end, new in edits:
        is_one_for_one = end - start == len(new)
        # Where lines come or go, a change right beside them may have been meant for another table.
        if start < done or (result and start == done and not (is_one_for_one and was_one_for_one)):
            return None
        result += [*lines[done:start], *new]
        done, was_one_for_one = end, is_one_for_one
    return "\n".join(result + lines[done:])

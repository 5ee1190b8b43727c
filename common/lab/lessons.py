"""Reads the lessons in docs/lessons, so that the menu shows the very pages that a teacher prints."""

import re
from pathlib import Path
from typing import NamedTuple

from common.folders import PACK

FOLDER = PACK / "docs" / "lessons"
LINK = re.compile(r"\[([^\]]*)\]\(([^)]*)\)")


class Lesson(NamedTuple):
    title: str
    level: Path  # where the page's first link leads
    sections: dict[str, str]  # the text under each heading


def all_lessons() -> list[Lesson]:
    lessons = []
    for path in sorted(FOLDER.glob("*.md")):
        opening, *sections = path.read_text("utf-8-sig", "replace").strip().split("\n## ")
        if sections and (link := LINK.search(opening)):
            title = opening.partition("\n")[0].lstrip("# ")
            level = (FOLDER / link[2]).resolve()
            lessons.append(Lesson(title, level, dict(text.partition("\n")[::2] for text in sections)))
    return lessons


def paragraphs(markdown: str) -> list[tuple[str, str]]:
    """Each paragraph as plain text, after its mark: a number such as "2.", "```" for code, or nothing."""
    found = []
    for number, text in enumerate(re.split(r"^ *```.*\n?", markdown, flags=re.MULTILINE)):
        if number % 2:
            found.append(("```", text.rstrip()))
            continue
        for block in re.split(r"\n\s*\n|\n(?=\d+\. |- )", text):
            words = " ".join(re.sub(r"\*\*|`", "", LINK.sub(r"\1", block)).split())
            mark = re.match(r"(\d+\.|-) ", words)
            if words:
                found.append((mark[1], words[mark.end() :]) if mark else ("", words))
    return found

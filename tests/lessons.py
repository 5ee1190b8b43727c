"""Finds a built-in lesson, and reads the figures on its teacher's page."""

import re
from functools import cache

from pytest import approx

from common.lessons.library import built_in_lessons


@cache
def lesson_on(level_name):
    return next(lesson for lesson in built_in_lessons() if lesson.level.stem == level_name)


def answers(level_name):
    """The text of each numbered answer."""
    text = (lesson_on(level_name).folder / "teacher.md").read_text("utf-8")
    listed = text.split("## Expected figures\n\n")[1].split("\n\n## ")[0]
    return re.split(r"^\d+\. ", listed, flags=re.MULTILINE)[1:]


def figures(level_name):
    """The bold numbers in each answer, each give or take 1 in its last digit."""
    return [
        [
            approx(float(number[1].replace("−", "-")), abs=10 ** -len(number[2] or ""))
            for number in re.finditer(r"\*\*([−+]?\d+(?:\.(\d+))?)\*\*", answer)
        ]
        for answer in answers(level_name)
    ]

"""Works out which lessons the command line means. A level's name or file still means just that level."""

import os
from pathlib import Path

from common.folders import PACK
from common.game_info import GameInfo
from common.lessons.files import plain_name
from common.lessons.lesson import Lesson
from common.lessons.library import lessons_at, lessons_folder, players_lessons
from common.levels.errors import LevelError
from common.mods.library import GAMES, visible


def lessons_meant(info: GameInfo, name: str) -> list[Lesson]:
    """The lessons at a path, or else in the player's or the pack's folder or zip of that name."""
    if os.path.exists(name):  # noqa: PTH110
        return lessons_at(Path(name).resolve())
    if set(info.levels_named(name)) - set(info.lesson_levels()):
        return []
    paths = visible(lessons_folder()) + [path for game in GAMES for path in visible(PACK / game / "lessons")]
    for path in paths:
        is_named = plain_name(name) in (plain_name(path.name), plain_name(path.stem))
        if is_named and (lessons := lessons_at(path)):
            return lessons
    return []


def lesson_to_open(info: GameInfo, name: str) -> Lesson | None:
    """None if the name is not a lesson's. Raises LevelError if it is, but the lesson cannot be opened."""
    if not (lessons := lessons_meant(info, name)):
        return None
    if len(lessons) > 1:
        advice = f"put it in {lessons_folder()}, and choose one under Learn in the menu"
        raise LevelError(f"it holds {len(lessons)} lessons: {advice}", file=name)
    lesson = lessons[0]
    if not lesson.game:
        fault = lesson.faults()[-1]
        raise LevelError(fault.message, file=lesson.label_of(fault.place.file))
    if lesson.game != info.package:
        raise LevelError(lesson.for_other_game, file=name)
    return lesson


def sort_folder(folder: Path, levels: list[Path]) -> tuple[list[Lesson], list[Path]]:
    """For --check: the lessons in a folder, and those of its `levels` that belong to none of them."""
    is_players = folder.resolve() == lessons_folder().resolve()
    lessons = players_lessons() if is_players else lessons_at(folder.resolve())
    if levels and not is_players and all(lesson.problem and lesson.source.is_file() for lesson in lessons):
        return [], levels  # a zip among levels, such as a backup, was never meant to be a lesson
    taken = {lesson.source.resolve() for lesson in lessons}
    taken |= {file.resolve() for lesson in lessons if lesson.game for file in lesson.pupils_files()}

    def is_taken(level: Path) -> bool:
        return not taken.isdisjoint([level, *level.parents])

    return lessons, [level for level in levels if not is_taken(level.resolve())]

"""Finds the lessons, in the pack and in the player's folders and zips. It also copies one, and zips one."""

import os
from pathlib import Path, PurePath

from common.folders import PACK, documents, unused
from common.lessons.files import PAGE, TEACHERS_PAGE, files_in, is_level, is_page, plain_name
from common.lessons.lesson import Lesson
from common.levels.errors import LevelError
from common.levels.finding import natural_order
from common.mods.archive import make_zip
from common.mods.copying import copy_file
from common.mods.library import GAMES, unzipped, visible

DEEPEST = 4  # folders that may be round a lesson, such as a term's, and those that "Extract All" adds
OTHER_ARCHIVES = (".rar", ".7z", ".gz", ".tar")
NOT_MARKDOWN = ("page.docx", "page.doc", "page.odt", "page.pdf", "page.rtf", "page.html", "page.md.rtf")
NO_PAGE = f"there is no page: a lesson needs a plain text file called {PAGE}"


def lessons_folder() -> Path:
    return documents() / "lessons"


def built_in_lessons() -> list[Lesson]:
    lessons = [lesson for game in GAMES for lesson in lessons_in(PACK / game / "lessons")]
    lessons.sort(key=lambda lesson: natural_order(lesson.source.name))
    # Up to release 0.5.0, teachers added pages of their own to docs/lessons.
    if pages := [file for file in visible(PACK / "docs" / "lessons") if is_page(file)]:
        files = [file for folder in ("docs", *GAMES) for file in files_in(PACK / folder)]
        old_style = [Lesson(page, page, files) for page in pages]
        lessons += [lesson for lesson in old_style if links_to_level(lesson)]
    return lessons


def players_lessons() -> list[Lesson]:
    """The lessons in the player's folder. A stray page or level there was meant to be one, and is listed."""
    folder = lessons_folder()
    lessons = lessons_in(folder)
    used = {parent for lesson in lessons for parent in (lesson.source, *lesson.source.parents)}
    for path in (path for path in visible(folder) if path not in used):
        if is_page(path):
            lessons += lessons_at(path)
        elif any(is_level(file) or is_page(file) for file in files_in(path)):
            lessons.append(unusable(path, NO_PAGE))
    return lessons


def unusable(path: Path, problem: str) -> Lesson:
    return Lesson(path, path, [], problem)


def lessons_at(path: Path) -> list[Lesson]:
    """The lessons in a folder or a zip, or the one that a page belongs to."""
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir() raises where a folder may not be read)
        return lessons_in(path)
    if path.suffix.lower() in OTHER_ARCHIVES:
        return [unusable(path, "it must be unpacked first: a lesson is a folder or a .zip")]
    if path.suffix.lower() != ".zip":
        return [Lesson(path, path, files_in(path.parent))] if is_page(path) else []
    try:
        return lessons_in(unzipped(path), archive=path) or [unusable(path, NO_PAGE)]
    except ValueError as error:
        return [unusable(path, str(error))]
    except OSError as error:
        return [unusable(path, f"it cannot be read: {error.strerror}")]


def lessons_in(folder: Path, archive: Path | None = None, depth: int = 0) -> list[Lesson]:
    """The lesson that a folder is, or those that it holds. `archive` is the zip that it came out of."""
    paths = sorted(visible(folder), key=lambda path: natural_order(path.name))
    paths = [path for path in paths if os.path.isdir(path) or not path.is_symlink()]  # noqa: PTH112
    names = {plain_name(path.name): path for path in paths}
    pages = [path for path in paths if is_page(path)]
    files = files_in(folder) if pages else []
    if PAGE in names and folder != lessons_folder():
        return [Lesson(archive or folder, names[PAGE], files)]

    # A page with another name counts if it links to a level, or if it is alone with one.
    is_alone = len(pages) == 1 and sum(map(is_level, paths)) == 1 and "readme.md" not in names
    lessons = [Lesson(archive or page, page, files) for page in pages]
    lessons = [lesson for lesson in lessons if is_alone or links_to_level(lesson)]
    if depth < DEEPEST:
        for path in paths:
            if os.path.isdir(path):  # noqa: PTH112
                lessons += lessons_in(path, archive, depth + 1)
            elif not (archive or is_page(path)):  # a zip in a zip is left alone: it could hold any amount
                lessons += lessons_at(path)
    if not lessons and names.keys() & {TEACHERS_PAGE, *NOT_MARKDOWN}:
        return [unusable(archive or folder, NO_PAGE)]
    return lessons


def links_to_level(lesson: Lesson) -> bool:
    try:
        return any(is_level(PurePath(link.target)) for link in lesson.page.links)
    except LevelError:
        return False


def lesson_beside(level: Path) -> Lesson | None:
    """The lesson whose folder a level is in. Its page is not read yet, so that the level opens no later."""
    page = level.with_name(PAGE)
    return Lesson(level.parent, page, files_in(level.parent)) if os.path.isfile(page) else None  # noqa: PTH113


def copy_lesson(lesson: Lesson) -> Path:
    """Copy what the pupil sees of a lesson into a new folder of the player's own."""
    folder = unused(lessons_folder(), f"My {lesson.level.stem}")
    copy_file(lesson.page_file, folder / PAGE)
    for file in lesson.pupils_files() - {lesson.page_file}:
        inside = file.is_relative_to(lesson.folder)
        copy_file(file, folder / (file.relative_to(lesson.folder) if inside else file.name))
    return folder


def zip_lesson(lesson: Lesson) -> Path:
    """Zip a lesson's folder for the class, without the teacher's page."""
    name = lesson.page_file.stem if lesson.folder == lessons_folder() else lesson.folder.name
    archive = documents() / "lessons to hand out" / f"{name}.zip"
    archive.parent.mkdir(parents=True, exist_ok=True)
    make_zip(lesson.folder, archive, lesson.pupils_files())
    return archive

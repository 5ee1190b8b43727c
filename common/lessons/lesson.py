"""One lesson: its page, its level, the game that it is for, and what is wrong with it."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path, PurePath

from PIL import Image

from common.lab.setup import LabSetup
from common.lessons.files import (
    SETUP,
    files_in,
    is_for_teachers,
    is_level,
    is_toml,
    linked_file,
    plain_name,
    read_picture,
)
from common.lessons.page import Link, Page
from common.lessons.setup_file import read_setup
from common.levels.document import Document
from common.levels.errors import LevelError, place
from common.mods.library import text_of

GOLF_KEY = re.compile(r"(?im)^[ \t]*(\[+ *hole\b|(hole|generate) *=)")  # every course has one of these


def game_of(level: Path) -> str:
    """The package of the game that a level is for. A maze is a text file, and the other two are TOML."""
    if not is_toml(level):
        return "ragdoll_maze"
    return "ramp_rally" if GOLF_KEY.search(text_of(level)) else "drop_dummy"


def game_title(package: str) -> str:
    return package.replace("_", " ").title()


class Lesson:
    """A lesson reads each of its files when that is first wanted.

    `source` is the folder, zip or page that the player has, and `files` are all that its links may lead to.
    With a `problem`, there is nothing to read, and `page_file` is only the source again.
    """

    def __init__(self, source: Path, page_file: Path, files: list[Path], problem: str = "") -> None:
        self.source = source
        self.page_file = page_file
        self.folder = page_file.parent
        self.problem = problem
        self.files = {plain_name(file): file for file in files}
        self.place = 0.0  # how far the pupil has scrolled, in blocks from the top of the page

    @cached_property
    def page(self) -> Page:
        if self.problem:
            raise LevelError(self.problem)
        with place(file=self.page_file.name):
            return Page(Document.read(self.page_file).text)

    def read_again(self) -> Page:
        """The page as it is now, with any pictures that have been added."""
        vars(self).pop("page", None)
        self.files |= {plain_name(file): file for file in files_in(self.folder)}
        return self.page

    @cached_property
    def level(self) -> Path:
        """The first level that the page links to, or else the only one in the lesson."""
        links = [link for link in self.page.links if is_level(PurePath(link.target))]
        # A .txt file may be a maze, but beside a .toml file it is more likely to be notes.
        links = [link for link in links if is_toml(link.target)] or links
        if links:
            with place(file=self.page_file.name, line=links[0].line):
                return self.file(links[0].target)
        levels = [file for file in self.files.values() if is_level(file)]
        levels = [file for file in levels if is_toml(file)] or levels
        if len(levels) == 1:
            return levels[0]
        if levels:
            problem = f"there are {len(levels)} levels: link to one, as in [the level]({levels[0].name})"
        else:
            problem = "there is no level: put a scene, a course or a maze beside the page"
        raise LevelError(problem, file=self.page_file.name)

    @property
    def setup_file(self) -> Path | None:
        return self.files.get(plain_name(self.folder / SETUP))

    def setup(self, bodies: Collection[str] | None = None) -> LabSetup:
        """What the lab shows. If the names of the level's `bodies` are given, it may name only those."""
        return read_setup(self.setup_file, bodies) if self.setup_file else LabSetup()

    @cached_property
    def game(self) -> str:
        """The package of its game, or nothing if it has no level to tell that by."""
        try:
            return game_of(self.level)
        except LevelError:
            return ""

    @property
    def for_other_game(self) -> str:
        return f"it is a lesson for {game_title(self.game)}: give it to {self.game.replace('_', '-')}"

    @property
    def title(self) -> str:
        try:
            return self.page.title or self.source.stem
        except LevelError:
            return self.source.name

    def label_of(self, file: str = "") -> str:
        """What a message calls the lesson, or one of its files, as in "term 1.zip/levers/page.md"."""
        if self.problem:
            return self.source.name
        if self.source == self.page_file:
            return f"{self.folder.name}/{file or self.page_file.name}"
        names = dict.fromkeys([self.source.name, self.folder.name, file])  # each only once
        return "/".join(filter(None, names))

    @property
    def links(self) -> list[Link]:
        """The page's links, except any to the teacher's page, which pupils do not get."""
        return [link for link in self.page.links if not is_for_teachers(PurePath(link.target))]

    def file(self, target: str) -> Path:
        return linked_file(target, self.folder, self.files)

    def picture(self, target: str) -> Image.Image:
        return read_picture(self.file(target))

    def pupils_files(self) -> set[Path]:
        """What a pupil needs of it: the page, what that links to, the level and the lab's set-up."""
        files = {self.page_file, self.level}
        if self.setup_file:
            files.add(self.setup_file)
        for link in self.links:
            with suppress(LevelError):  # faults() reports it
                files.add(self.file(link.target))
        return files

    def faults(self, read_pictures: bool = True, bodies: Collection[str] | None = None) -> list[LevelError]:
        """All that is wrong with it, apart from what is in its level."""
        found: dict[str, LevelError] = {}

        @contextmanager
        def noting(**where: object) -> Iterator[None]:
            """Note a fault that is raised inside, and carry on."""
            try:
                with place(**where):
                    yield
            except LevelError as fault:
                found[str(fault)] = fault

        with noting():
            self.setup(bodies)
        with noting():
            for link in self.links:
                with noting(file=self.page_file.name, line=link.line):
                    file = self.file(link.target)
                    if link.is_picture and read_pictures:
                        read_picture(file)
            if not self.page.blocks:
                raise LevelError("the page is empty: write it, and save it", file=self.page_file.name)
        with noting():
            game_of(self.level)
        return list(found.values())

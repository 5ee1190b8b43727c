"""The buttons that change or cut a link, once it has been clicked."""

from functools import partial
from typing import Any

from common import theme
from common.hud import Button, Label, ScrollList, Sheet
from common.hud.button import SOFT
from drop_dummy.link import Link
from drop_dummy.rules import Sandbox, tools
from drop_dummy.rules.links.making import change_links, links_like
from drop_dummy.view.samples import name_of

CELL, SIZE = (130, 42), (410, 300)  # pixels


class LinkSheet(Sheet):
    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox
        self.link: Link | None = None
        self.is_for_all = True  # whether a change is made to the links that are like it too
        self.title, self.cards = Label(size=theme.TITLE, bold=True), ScrollList([], CELL, SIZE, gap=6)
        super().__init__(self.title, self.cards, padding=(12, 10), corner=theme.CORNER)
        self.shown = False

    def open(self, link: Link) -> None:
        self.link, self.shown = link, True
        self.title.text = link.name or name_of(type(link))
        buttons: dict[str, Any] = {}
        for name, keys in link.choices(self.sandbox).items():
            buttons[name] = partial(self.change, link, keys)
        buttons["Cut"] = partial(self.cut, link)
        if (count := len(links_like(self.sandbox, link))) > 1:
            caption = f"For all {count}" if self.is_for_all else "For this one"
            buttons[caption] = partial(self.toggle_all, link)
        buttons["Close"] = self.close
        self.cards.fill([("", [partial(soft_button, *pair) for pair in buttons.items()])])

    def close(self) -> None:
        self.link, self.shown = None, False

    def toggle_all(self, link: Link) -> None:
        self.is_for_all = not self.is_for_all
        if self.sandbox.has(link):
            chosen = self.cards.chosen
            self.open(link)
            self.cards.chosen = chosen

    def change(self, link: Link, keys: dict[str, Any]) -> None:
        if self.sandbox.has(link):
            change_links(self.sandbox, links_like(self.sandbox, link) if self.is_for_all else [link], keys)
        self.close()

    def cut(self, link: Link) -> None:
        if self.sandbox.has(link):
            tools.cut(self.sandbox, link)
        self.close()

    def refresh(self) -> None:
        if self.link and not (self.shown and self.sandbox.has(self.link)):
            self.close()


def soft_button(caption: str, action: Any) -> Button:
    button = Button(caption, action, text_size=15, padding=(4, 8))
    button.colors = SOFT
    return button

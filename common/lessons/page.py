"""Reads a lesson's page from Markdown into a flat list of blocks: headings, paragraphs, rows and so on."""

import re
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple
from urllib.parse import unquote

from common.levels.errors import LevelError

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

LONGEST_PAGE = 50_000  # characters, which is about 20 printed pages
MOST_PICTURES, MOST_CELLS = 30, 2000  # on a page; a paragraph counts as one cell
WEB_ADDRESS = re.compile(r"(?i)https?://|www\.|mailto:")
# Strict Markdown needs <angle brackets> round a file name with spaces in it. Few people know that.
NAME_WITH_SPACES = re.compile(r'\]\(([^()<>"\n ]+ [^()<>"\n]{1,200}\.\w{3,4})\)')
COMMENT = re.compile(r"<!--.*?(-->|$)", re.DOTALL)
STYLE_TAG = re.compile(r"<(/?)(strong|em|b|i|sub|sup)>")
SAME_STYLE = {"b": "strong", "i": "em"}


class Span(NamedTuple):
    """Some words in one style."""

    text: str
    styles: tuple[str, ...] = ()  # any of "strong", "em", "code", "sub", "sup" and "address"


class Block(NamedTuple):
    kind: Literal["heading", "paragraph", "code", "picture", "row", "rule"]
    cells: list[list[Span]]  # a table's row has one for each column, and any other block has one in all
    depth: int = 0  # how many lists and quotations it is in, or a heading's number of #
    mark: str = ""  # in front of a list's item, such as "2." or "•"
    target: str = ""  # a picture's file
    table: int = 0  # for a row: the line at which its table starts

    @property
    def text(self) -> str:
        return "".join(span.text for cell in self.cells for span in cell)


class Link(NamedTuple):
    """A link to a file, or a picture."""

    target: str
    line: int
    is_picture: bool


@cache
def parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # only now, since most games never open a lesson

    markdown = MarkdownIt("commonmark").enable("table")
    vars(markdown)["validateLink"] = lambda url: True  # no link is followed, and --check reports odd ones
    return markdown


class Page:
    """`blocks` are what is shown under the `title`, and `links` are the files that the page names."""

    def __init__(self, text: str) -> None:
        if len(text) > LONGEST_PAGE:
            raise LevelError(f"the page is longer than the limit of {LONGEST_PAGE:,} characters")
        self.blocks: list[Block] = []
        self.links: list[Link] = []
        self._numbers: list[int | None] = []  # the next item's, in each open list; None where it has bullets
        self._mark = ""  # for the next block, if that begins a list's item
        self._line = 1  # the line that is being read
        self._table = 0  # the line at which the latest table starts
        text = text.replace("\N{NO-BREAK SPACE}", " ")  # after a # or a -, it would spoil a heading or a list
        tokens = parser().parse(NAME_WITH_SPACES.sub(r"](<\1>)", text))
        for before, token in zip([*tokens[:1], *tokens], tokens, strict=False):
            if token.map:
                self._line = token.map[0] + 1
            self._read(token, before)
        if sum(link.is_picture for link in self.links) > MOST_PICTURES:
            raise LevelError(f"the page has more pictures than the limit of {MOST_PICTURES}")
        if sum(len(block.cells) or 1 for block in self.blocks) > MOST_CELLS:
            raise LevelError(f"the page has more paragraphs and cells than the limit of {MOST_CELLS:,}")
        has_title = bool(self.blocks) and (self.blocks[0].kind, self.blocks[0].depth) == ("heading", 1)
        self.title = self.blocks.pop(0).text if has_title else ""

    def _add(self, block: Block) -> None:
        if block.kind != "heading":
            block = block._replace(depth=len(self._numbers), mark=self._mark)
        self.blocks.append(block)
        self._mark = ""

    def _read(self, token: "Token", before: "Token") -> None:
        match token.type:
            case "ordered_list_open":
                self._numbers.append(int(token.attrs.get("start", 1)))
            case "bullet_list_open" | "blockquote_open":
                self._numbers.append(None)
            case "ordered_list_close" | "bullet_list_close" | "blockquote_close":
                self._numbers.pop()
            case "list_item_open":
                number = self._numbers[-1]
                if number is None:
                    self._mark = "•"
                else:
                    self._mark = f"{number}."
                    self._numbers[-1] = number + 1
            case "fence" | "code_block":
                self._add(Block("code", [[Span(token.content.rstrip().expandtabs(4))]]))
            case "html_block" if text := COMMENT.sub("", token.content).strip():
                self._add(Block("paragraph", [[Span(text)]]))
            case "hr":
                self._add(Block("rule", []))
            case "table_open":
                self._table = self._line
            case "tr_open":
                self._add(Block("row", [], table=self._table))
            case "inline":
                self._read_words(token, before)

    def _read_words(self, token: "Token", opening: "Token") -> None:
        """Read a heading, a paragraph or a cell. Its pictures are put after it."""
        known = len(self.links)
        spans = self._spans(token.children or [], ["strong"] if opening.tag == "th" else [])
        pictures = [link for link in self.links[known:] if link.is_picture]
        captions = [child.content for child in token.children or [] if child.type == "image"]
        if opening.tag in ("th", "td"):
            row = next(block for block in reversed(self.blocks) if block.kind == "row")
            row.cells.append(spans)
        elif opening.type == "heading_open":
            self._add(Block("heading", [spans], depth=int(opening.tag[1])))
        elif any(span.text.strip() for span in spans):
            self._add(Block("paragraph", [spans]))
        for picture, caption in zip(pictures, captions, strict=True):
            self._add(Block("picture", [[Span(caption)]], target=picture.target))

    def _spans(self, tokens: list["Token"], styles: list[str]) -> list[Span]:
        """Turn a block's tokens into spans, starting in some styles. Its links are added to `links`."""
        spans = []
        address = ""  # of the web link that is open
        for token in tokens:
            html = token.content.lower() if token.type == "html_inline" else ""
            if token.type in ("softbreak", "hardbreak"):
                spans.append(Span(" " if token.type == "softbreak" else "\n"))
                self._line += 1
            elif re.fullmatch(r"<br ?/?>", html):
                spans.append(Span("\n"))
            elif tag := STYLE_TAG.fullmatch(html or as_html(token)):
                is_closing, name = tag.groups()
                style = SAME_STYLE.get(name, name)
                styles = [other for other in styles if other != style]
                if not is_closing:
                    styles.append(style)
            elif token.type == "image":
                self.links.append(Link(unquote(str(token.attrs["src"])), self._line, is_picture=True))
            elif token.type == "link_open":
                target = unquote(str(token.attrs["href"]))
                address = target if WEB_ADDRESS.match(target) else ""
                if not address and (file := target.partition("#")[0]):
                    self.links.append(Link(file, self._line, is_picture=False))
            elif token.type == "link_close":  # the game opens no web page, so it shows the address to type
                if address and not (spans and address.endswith(spans[-1].text)):
                    spans.append(Span(f" ({WEB_ADDRESS.sub('', address, count=1)})", ("address",)))
            elif token.type == "code_inline":
                spans.append(Span(token.content, (*styles, "code")))
            elif not html.startswith("<!--"):
                spans.append(Span(token.content, tuple(styles)))
        return spans


def as_html(token: "Token") -> str:
    """The tag that a token stands for, such as <em> or </em> for a *."""
    return f"</{token.tag}>" if token.nesting < 0 else f"<{token.tag}>"

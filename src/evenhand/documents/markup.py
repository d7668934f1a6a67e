"""HTML in: a page, or the cell of an export."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from lxml import etree

from evenhand.core.document import Document
from evenhand.core.source import Source
from evenhand.documents.decoding import decode
from evenhand.documents.options import ReadOptions, check_size

_UNSEEN = {"script", "style", "template", "svg"}
_BLOCK = re.compile(
    "address|article|aside|blockquote|br|button|caption|d[dlt]|details|div|fieldset|figcaption|figure|footer|form"
    "|h[1-6r]|header|label|li|main|nav|[ou]l|option|p|pre|section|summary|table|t[dhr]"
)
_SPACES = re.compile(r"[ \t\r\n\f]+")


def read(path: Path, name: str, options: ReadOptions) -> Iterator[Source]:
    check_size(path, name)
    page = _parsed(decode(path.read_bytes(), name), with_links=False)
    text, title = _tidied(page.body), _tidied(page.title)
    yield Source(Document(text, title, name, error=None if text or title else f"{name}: the page has no text"))


def text_of_html(html: str, *, with_links: bool) -> str:
    """A line for each block. `with_links` spells out each link's address, which is what gives spam away."""
    return _tidied(_parsed(html, with_links).body)


class _Page:
    """A target for lxml's parser. No tree is built, so no depth of nesting cuts the text short."""

    def __init__(self, with_links: bool) -> None:
        self.title: list[str] = []
        self.body: list[str] = []
        self._with_links = with_links
        self._unseen = self._preformatted = 0
        self._in_title = False
        self._link = "", 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._step(tag, 1)
        if tag == "img" and attributes.get("alt"):
            self.data(f" {attributes['alt']} ")
        elif tag == "a":
            self._link = attributes.get("href", ""), len(self.body)

    def end(self, tag: str) -> None:
        if tag == "a" and self._with_links:
            (address, at), self._link = self._link, ("", len(self.body))
            if address.startswith("http") and address not in "".join(self.body[at:]):
                self.data(f" ({address})")
        self._step(tag, -1)

    def data(self, text: str) -> None:
        if not self._unseen:
            (self.title if self._in_title else self.body).append(text if self._preformatted else _SPACES.sub(" ", text))

    def close(self) -> None:
        pass

    def _step(self, tag: str, depth: int) -> None:
        self._unseen += depth * (tag in _UNSEEN)
        self._preformatted += depth * (tag == "pre")
        self._in_title = tag == "title" and depth > 0
        if _BLOCK.fullmatch(tag):
            self.body.append("\n")


def _parsed(html: str, with_links: bool) -> _Page:
    page = _Page(with_links)
    parser = etree.HTMLParser(target=page, encoding="utf-8", huge_tree=True)
    parser.feed(html.encode("utf-8", "replace") or b" ")
    parser.close()
    return page


def _tidied(pieces: list[str]) -> str:
    lines = (_SPACES.sub(" ", line).strip() for line in "".join(pieces).split("\n"))
    return "\n".join(line for line in lines if line)

"""A MkDocs hook: a file outside docs/ that a page links to becomes a page, so that the link works in both places."""

import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

_OUTWARD_LINK = re.compile(r"(?<=\]\()\.\./([^)#]+)")


def on_files(files: Files, config: MkDocsConfig) -> None:
    root = Path(config.docs_dir).parent
    linked = {path for page in files.documentation_pages() for path in _OUTWARD_LINK.findall(page.content_string)}
    for path in sorted(linked):
        if (root / path).is_file():  # MkDocs reports a link to anything else as broken.
            files.append(File.generated(config, _page_of(path), content=_markdown(root, path)))


def on_page_markdown(markdown: str, **_: object) -> str:
    return _OUTWARD_LINK.sub(lambda link: _page_of(link[1]), markdown)


def _page_of(path: str) -> str:
    return f"repository/{path.removesuffix('.md')}.md"


def _markdown(root: Path, path: str) -> str:
    file = root / path
    text = file.read_text(encoding="utf-8")
    return text if file.suffix == ".md" else f"# {path}\n\n````{file.suffix.lstrip('.')}\n{text}````\n"

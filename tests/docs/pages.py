"""The manual's pages, and the code in them."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = {path.name: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


def blocks(page, *languages):
    """Each block's language and code, in order."""
    found = re.findall(r"^```(\w*)\n(.*?)^```", PAGES[page], re.S | re.M)
    return [(language, code) for language, code in found if language in languages]


def pages_with(*languages):
    return [page for page in PAGES if blocks(page, *languages)]


def commands(language, code):
    """Each command, with the lines that a `console` block shows under it."""
    code = code.replace("\\\n", " ")
    if language == "sh":
        return [(line, []) for line in code.splitlines() if line.strip()]
    parts = [part.splitlines() for part in re.split(r"^\$ ", code, flags=re.M)[1:]]
    return [(command, [line.strip() for line in shown]) for command, *shown in parts]

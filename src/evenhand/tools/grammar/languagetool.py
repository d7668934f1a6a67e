"""A client for a LanguageTool server's `/v2/check`."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

import regex
from pydantic import BaseModel, Field, ValidationError

from evenhand.core.errors import ToolUnavailableError
from evenhand.core.settings import Settings
from evenhand.core.text import Edit, Folded
from evenhand.tools.grammar.protocol import Remark, RemarkType
from evenhand.tools.masking.protocol import PLACEHOLDER
from evenhand.tools.registry import ToolRegistry

# Servers limit the length of a request, often to 20,000 characters.
_CHUNK = regex.compile(r"(?s).{1,9000}(?:$|\n|[.!?] )|.{1,9000}\s|.{1,9000}")
_STYLE = ("STYLE", "REDUNDANCY", "PLAIN_ENGLISH", "REPETITIONS", "COLLOQUIAL", "REGIONAL", "PLEONASME", "ANGLICISM")
_TYPES: dict[str, RemarkType] = {
    "misspelling": "spelling",
    "typographical": "typography",
    "whitespace": "typography",
    "style": "clarity",
    "register": "clarity",
    "locale-violation": "clarity",
}


class _Category(BaseModel):
    id: str = ""


class _Rule(BaseModel):
    id: str
    issue_type: str = Field(default="", alias="issueType")
    category: _Category = _Category()


class _Replacement(BaseModel):
    value: str


class _Match(BaseModel):
    message: str
    offset: int
    length: int
    replacements: list[_Replacement] = []
    rule: _Rule


class _Warnings(BaseModel):
    incomplete: bool = Field(default=False, alias="incompleteResults")


class _Answer(BaseModel):
    warnings: _Warnings = _Warnings()
    matches: list[_Match]


class LanguageTool:
    """Has nothing to say until the settings name a server."""

    def __init__(self, settings: Settings, tools: ToolRegistry) -> None:
        self._tools, self._trusted = tools, settings.languagetool_trusted
        self._client = None
        if settings.languagetool_url:
            import httpx

            self._client = httpx.Client(
                base_url=str(settings.languagetool_url).rstrip("/").removesuffix("/check").removesuffix("/v2"),
                timeout=settings.languagetool_timeout_seconds,
                # The trust is in that server, not in a proxy that the environment names.
                trust_env=not self._trusted,
            )

    def check(self, texts: Sequence[str], language: str) -> list[list[Remark]]:
        if self._client is None:
            return [[] for _ in texts]
        return [list(self._remarks(outgoing, language)) for outgoing in self._outgoing(texts)]

    def _outgoing(self, texts: Sequence[str]) -> list[Folded]:
        masks: list[list[Edit]] = [[] for _ in texts]
        if not self._trusted:
            (found,) = self._tools.masking.find([texts])
            if found.names_unchecked:
                raise ToolUnavailableError(
                    f"nothing was sent to LanguageTool, because names could not be masked: {found.names_unchecked}"
                )
            masks = [[(m.start, m.end, f"[{m.type}_1]") for m in mentions] for mentions in found.mentions]
        return [Folded.of(text).edited(edits) for text, edits in zip(texts, masks, strict=True)]

    def _remarks(self, outgoing: Folded, language: str) -> Iterator[Remark]:
        for chunk in _CHUNK.finditer(outgoing.text):
            # The server counts in UTF-16 units, of which an emoji takes two.
            units = accumulate((1 + (character > "\uffff") for character in chunk[0]), initial=0)
            offsets = {unit: at for at, unit in enumerate(units, chunk.start())}
            masked = {at for found in PLACEHOLDER.finditer(outgoing.text, *chunk.span()) for at in range(*found.span())}
            for match in self._ask(chunk[0], language) if chunk[0].strip() else ():
                start, end = offsets.get(match.offset), offsets.get(match.offset + match.length)
                if start is not None and end is not None and start < end and masked.isdisjoint(range(start, end)):
                    yield _remark(match, *outgoing.span(start, end))

    def _ask(self, text: str, language: str) -> list[_Match]:
        import httpx

        assert self._client is not None
        try:
            response = self._client.post("/v2/check", data={"text": text, "language": language})
            answer = _Answer.model_validate_json(response.raise_for_status().content)
        except httpx.HTTPStatusError as error:
            raise ToolUnavailableError(f"LanguageTool answered with status {error.response.status_code}") from error
        except httpx.HTTPError as error:
            raise ToolUnavailableError(f"LanguageTool cannot be reached: {error}") from error
        except ValidationError as error:
            raise ToolUnavailableError("the server at EVENHAND_LANGUAGETOOL_URL is not LanguageTool") from error
        if answer.warnings.incomplete:
            raise ToolUnavailableError("LanguageTool stopped before the end of the text")
        return answer.matches


def _remark(match: _Match, start: int, end: int) -> Remark:
    is_style = any(name in match.rule.category.id for name in _STYLE)
    kind = "clarity" if is_style else _TYPES.get(match.rule.issue_type, "grammar")
    options = [replacement.value for replacement in match.replacements]
    # Its speller doubts every name and local word, so those remarks are only advice.
    unknown_word = any(name in match.rule.id for name in ("MORFOLOGIK", "HUNSPELL", "SPELLING_RULE"))
    safe = len(options) == 1 and kind != "clarity" and not unknown_word
    source = f"languagetool:{match.rule.id}"
    return Remark(kind, start, end, match.message, source, options[0] if safe else None, ", ".join(options[:3]) or None)

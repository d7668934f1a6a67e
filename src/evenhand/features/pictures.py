"""What every feature needs to review a picture: its words as a text, and the way back from that text to boxes."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from evenhand.core.document import Document
from evenhand.core.finding import Finding
from evenhand.core.picture import Box, Transcript
from evenhand.core.result import Result
from evenhand.features.shape import Run
from evenhand.tools.language.protocol import LANGUAGES
from evenhand.tools.ocr.transcript import transcribe
from evenhand.tools.registry import ToolRegistry

# Pillow is imported where it is used, so that a review of texts does not wait for it.
if TYPE_CHECKING:
    from PIL.Image import Image

    from evenhand.documents.pictures import Picture

NO_TEXT = "No text was found in the picture."
_BETWEEN_PARTS = "\n\n"


@dataclass
class ReadPicture:
    source: Document
    picture: "Picture"
    transcript: Transcript

    @property
    def offset(self) -> int:
        """Where the picture's words start. A text that came with it goes first."""
        return len(self.source.text + _BETWEEN_PARTS) if self.source.text else 0

    def as_text(self, caption: str | None = None) -> Document:
        """What a text workflow is given."""
        not_checked, warnings = list(self.source.not_checked), list(self.source.warnings)
        if not self.transcript.text:
            warnings.append(NO_TEXT)
        if self.transcript.doubtful:
            not_checked.append("unclear_text")
            warnings.append(_doubt(self.transcript))
        if self.picture.has_other_frames:
            not_checked.append("other_frames")
            warnings.append("Only the first frame or page of the picture was read.")
        text = _BETWEEN_PARTS.join(part for part in (self.source.text, self.transcript.text, caption) if part)
        return replace(self.source, text=text, image=None, not_checked=tuple(not_checked), warnings=tuple(warnings))

    def boxes(self, start: int, end: int) -> tuple[Box, ...]:
        """Those of a stretch of the text that `as_text` gives."""
        return self.transcript.boxes(start - self.offset, end - self.offset)

    def placed(self, finding: Finding) -> Finding:
        """With its boxes. One that has no particular words in the picture covers all of it."""
        place: dict[str, Any] = {"boxes": self.transcript.whole_picture}
        if finding.start_char is None:
            place["evidence_source"] = "visual"
        elif finding.field == "text" and (boxes := self.boxes(*finding.span)):
            place = {"evidence_source": "ocr_text", "boxes": boxes}
        elif finding.field == "title" or finding.span[0] < self.offset:
            return finding
        else:
            place["evidence_source"] = "caption" if finding.text_span.strip() else "ocr_text"
        return finding.model_copy(update=place)

    def masked(self, boxes: Iterable[Box]) -> "Image":
        """Lines that could not be read well go too, as nobody knows what they hold."""
        from evenhand.render.pictures import blacked_out

        doubtful = [Box.around(line.corners, self.transcript.size) for line in self.transcript.doubtful]
        return blacked_out(self.picture.pixels, [*boxes, *doubtful])

    def record_on(self, result: Result) -> None:
        """Gives a result its boxes and its picture."""
        result.findings = [self.placed(finding) for finding in result.findings]
        result.image_width, result.image_height = self.transcript.size
        if result.masks:
            result.image_base64 = self._url(self.masked(box for finding in result.findings for box in finding.boxes))
        else:
            result.image_base64 = self._plain_url

    @cached_property
    def _plain_url(self) -> str:
        return self._url(self.picture.pixels)

    def _url(self, pixels: "Image") -> str:
        from evenhand.render.pictures import data_url

        return data_url(pixels, lossy=self.picture.lossy)


def decoded(run: Run, document: Document) -> "Picture":
    from evenhand.documents.pictures import decode_picture

    known: dict[Document, Picture] = run.memo.setdefault(decoded, {})
    if document not in known:
        known[document] = decode_picture(document.image or b"", run.settings.max_image_pixels)
    return known[document]


def read_picture(run: Run, document: Document) -> ReadPicture:
    """Done once, however many features and attempts review the picture."""
    known: dict[Document, ReadPicture] = run.memo.setdefault(ReadPicture, {})
    if document not in known:
        picture = decoded(run, document)
        known[document] = ReadPicture(document, picture, _transcript(run.tools, picture.pixels))
    return known[document]


def words_in(tools: ToolRegistry, notify: Callable[[str], None], image: bytes) -> str:
    """The text of a scanned page, for a reader of files."""
    from evenhand.documents.pictures import decode_picture

    transcript = _transcript(tools, decode_picture(image, tools.settings.max_image_pixels).pixels)
    if transcript.doubtful:
        notify(_doubt(transcript))
    return transcript.text


def _transcript(tools: ToolRegistry, pixels: "Image") -> Transcript:
    def is_word(word: str) -> bool:
        return any(tools.spelling.dictionary(language).knows(word) for language in LANGUAGES)

    return transcribe(tools.ocr.read(pixels), pixels.size, tools.settings.ocr_confidence_threshold, is_word)


def _doubt(transcript: Transcript) -> str:
    return f"Lines of the picture that were read with low confidence, and may be wrong: {len(transcript.doubtful)}."

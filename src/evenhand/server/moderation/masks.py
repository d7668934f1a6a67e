"""A moderator's masks, which take the place of the engine's."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from evenhand.core.errors import InputError
from evenhand.core.finding import Finding
from evenhand.core.result import Result
from evenhand.core.text import apply_edits
from evenhand.features.privacy.result import AnonymizationResult, Entity
from evenhand.render.publishing import publishable
from evenhand.server.moderation.schemas import Mask, MaskIn, Masking
from evenhand.tools.masking.placeholders import Numbering
from evenhand.tools.masking.protocol import PLACEHOLDER, Detection, Mention

MASKING = "anonymize"
_MODERATOR = "moderator"


def masking_of(results: Mapping[str, Result], *, mended: bool) -> Masking:
    masking = results[MASKING]
    return Masking(
        source="moderator" if mended else "engine",
        complete=masking.status == "success",
        masks=_masks(masking),
        title=publishable(results, "title"),
        text=publishable(results, "text"),
    )


def numbered(given: Sequence[MaskIn], original: Result, engines: Result | None) -> list[Mask]:
    """In order, with their placeholders. Words that the engine took for one person still share a number."""
    found = ((f.text_span, PLACEHOLDER.fullmatch(f.replacement or "")) for f in (engines.findings if engines else ()))
    identities = {words: f"{match[1]} {int(match[2])}" for words, match in found if match}
    mentions = []
    for field, text in original.fields.items():
        own = sorted((mask for mask in given if mask.field == field), key=lambda mask: mask.start)
        if any(not mask.start < mask.end <= len(text) for mask in own):
            raise InputError(f"a mask is empty or outside the {field}, which has {len(text):,} code points")
        if any(first.end > second.start for first, second in pairwise(own)):
            raise InputError(f"two masks of the {field} overlap")
        mentions.append(
            [
                Mention(m.type, m.start, m.end, _MODERATOR, identity=identities.get(text[m.start : m.end], ""))
                for m in own
            ]
        )
    texts = list(original.fields.values())
    _, placeholders = Numbering(texts).mask(texts, Detection(mentions))
    return [
        Mask(field=field, start=mention.start, end=mention.end, type=mention.type, placeholder=placeholder)
        for field, own_mentions, own_placeholders in zip(original.fields, mentions, placeholders, strict=True)
        for mention, placeholder in zip(own_mentions, own_placeholders, strict=True)
    ]


def with_masks(results: Mapping[str, Result], original: Result, masks: Sequence[Mask]) -> dict[str, Result]:
    """A translation or a picture was made with the engine's masks, and would show what the moderator has hidden."""
    engines = results.get(MASKING)
    if engines and engines.status == "success" and _masks(engines) == list(masks):
        return dict(results)
    mended = _result(original, masks)
    if "translate" in results:
        mended.skip(warning="The translation is left out: it was made before the masking was mended.")
    kept = {name: result.model_copy(update={"image_base64": None}) for name, result in results.items()}
    kept.pop("translate", None)
    return kept | {MASKING: mended}


def _masks(masking: Result) -> list[Mask]:
    entities = masking.entities if isinstance(masking, AnonymizationResult) else []
    return [
        Mask(field=e.field, start=e.start_pos, end=e.end_pos, type=e.entity_type, placeholder=e.placeholder)
        for e in entities
    ]


def _result(original: Result, masks: Sequence[Mask]) -> AnonymizationResult:
    result = AnonymizationResult(id=original.id, text=original.text, title=original.title, metadata=original.metadata)
    for mask in masks:
        words = original.fields[mask.field][mask.start : mask.end]
        result.entity_mapping[mask.placeholder] = words
        result.entities.append(
            Entity(
                original=words,
                placeholder=mask.placeholder,
                entity_type=mask.type,
                field=mask.field,
                start_pos=mask.start,
                end_pos=mask.end,
            )
        )
        result.findings.append(
            Finding(
                type=mask.type,
                severity="medium",
                field=mask.field,
                text_span=words,
                start_char=mask.start,
                end_char=mask.end,
                explanation="A moderator masked this.",
                replacement=mask.placeholder,
                source=_MODERATOR,
            )
        )
    result.anonymized_title, result.anonymized_text = (
        apply_edits(text, [(mask.start, mask.end, mask.placeholder) for mask in masks if mask.field == field])
        for field, text in original.fields.items()
    )
    return result

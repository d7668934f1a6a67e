"""Finding types as a reader is shown them."""

_LABELS = {
    "gender": ("gender", "genre"),
    "age": ("age", "âge"),
    "racial": ("origin", "origine"),
    "religion": ("religion", "religion"),
    "disability": ("disability and health", "handicap et santé"),
    "sexual_orientation": ("sexual orientation", "orientation sexuelle"),
    "socioeconomic": ("social background", "milieu social"),
    "other": ("other grounds", "autres motifs"),
}


def type_label(finding_type: str, language: str) -> str:
    english, french = _LABELS.get(finding_type, (finding_type.replace("_", " "),) * 2)
    return french if language == "fr" else english


def quoted(words: str, language: str, longest: int = 80) -> str:
    words = " ".join(words.split())
    if len(words) > longest:
        words = f"{words[: longest - 1]}…"
    return f"«\u00a0{words}\u00a0»" if language == "fr" else f"“{words}”"

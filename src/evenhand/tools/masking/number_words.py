"""Numbers from 0 to 99 as people spell them, to hide a telephone number."""

from collections.abc import Iterator

import regex

_FRENCH = "zero un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize"
_FRENCH_TENS = {20: "vingt", 30: "trente", 40: "quarante", 50: "cinquante", 60: "soixante", 80: "quatre vingt"}
_REGIONAL_TENS = {70: "septante", 80: "huitante", 90: "nonante"}
_ENGLISH = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_ENGLISH_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"


def _spellings() -> Iterator[tuple[str, str]]:
    french = [*_FRENCH.split(), "dix sept", "dix huit", "dix neuf"]
    english = _ENGLISH.split()
    for words in (french, english):
        yield from ((word, str(value)) for value, word in enumerate(words))
    for tens, word in [*_FRENCH_TENS.items(), *_REGIONAL_TENS.items(), (80, "quatre vingts")]:
        yield word, str(tens)
        for unit in range(1, 20 if word.startswith(("soixante", "quatre")) else 10):
            yield f"{word} {french[unit]}", str(tens + unit)
            if unit in (1, 11):
                yield f"{word} et {french[unit]}", str(tens + unit)
    for tens, word in enumerate(_ENGLISH_TENS.split(), 2):
        yield word, f"{tens}0"
        yield from ((f"{word} {english[unit]}", f"{tens}{unit}") for unit in range(1, 10))
    for word, digit in [*zip(english, "0123456789", strict=False), ("oh", "0"), ("o", "0"), ("nought", "0")]:
        yield from ((word, digit), (f"double {word}", digit * 2), (f"triple {word}", digit * 3))
    yield from (("zéro", "0"), ("double zéro", "00"), ("hundred", "00"))


_DIGITS = dict(_spellings())
_LONGEST = 4
_WORD = regex.compile(r"(?<![\p{L}'])\p{L}++(?!')")
_FIRST_WORDS = {words.split()[0] for words in _DIGITS}
_PHRASE = regex.compile(rf"(\p{{L}}++)(?:[ -](\p{{L}}++)){{0,{_LONGEST - 1}}}")


def spelled_numbers(text: str) -> Iterator[tuple[int, int, str]]:
    """The start, end and digits of each."""
    reach = 0
    for word in _WORD.finditer(text):
        if word.start() < reach or word[0].lower() not in _FIRST_WORDS:
            continue
        phrase = _PHRASE.match(text, word.start())
        for end in reversed([word.end(), *(phrase.ends(2) if phrase else ())]):
            if digits := _DIGITS.get(text[word.start() : end].lower().replace("-", " ")):
                reach = end
                yield word.start(), end, digits
                break

"""The colour of each finding type. All are light enough for black text; the first five are FairSense's."""

COLOURS = {
    "gender": "#FFB3BA",
    "age": "#FFDFBA",
    "racial": "#FFFFBA",
    "disability": "#BAE1FF",
    "socioeconomic": "#E0BBE4",
    "religion": "#BAFFC9",
    "sexual_orientation": "#C7CEFF",
    "attack": "#FFB3BA",
    "threat": "#FF9E80",
    "discrimination": "#E0BBE4",
    "spam": "#FFFFBA",
}
DEFAULT_COLOUR = "#D5DDE5"


def colour_of(finding_type: str) -> str:
    return COLOURS.get(finding_type, DEFAULT_COLOUR)

"""The heads' labels, in the order of their outputs."""

BIAS_TYPES = (
    "gender",
    "age",
    "racial",
    "religion",
    "disability",
    "sexual_orientation",
    "socioeconomic",
    "other",
)
ABUSE = ("attack", "threat", "discrimination")
HARMS = ("bias", *ABUSE, "toxicity", "spam")
SENTENCE_LABELS = (*BIAS_TYPES, "bias", *ABUSE, "spam", "profanity", "toxicity")

HARM_TAGS = ("abuse", "bias", "spam")
NAME_TAGS = ("person", "address", "place_or_org")
TYPE_TAGS = tuple(f"type:{name}" for name in BIAS_TYPES)
TOKEN_LABELS = (*HARM_TAGS, *NAME_TAGS, *TYPE_TAGS)

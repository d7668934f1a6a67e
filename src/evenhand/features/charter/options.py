"""What a caller can set for one validation."""

from evenhand.features.shape import Options


class ValidateOptions(Options):
    categorize_spam: bool = False
    """Give a category even to a contribution that is rejected as spam, as Forseti does."""

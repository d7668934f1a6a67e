"""The packaged bias rules."""

from pathlib import Path

from evenhand.tools.rules.protocol import RuleSet

BIAS_RULES = RuleSet(Path(__file__).parent / "rules")

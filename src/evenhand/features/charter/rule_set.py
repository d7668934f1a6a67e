"""The packaged rules for what a charter forbids and what it encourages."""

from pathlib import Path

from evenhand.tools.rules.protocol import RuleSet

CHARTER_RULES = RuleSet(Path(__file__).parent / "rules")
ASPECT_RULES = RuleSet(Path(__file__).parent / "aspects")

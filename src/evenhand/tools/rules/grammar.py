"""One language's part of a rule set, read and compiled."""

import tomllib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from evenhand.core.errors import ConfigurationError, describe
from evenhand.tools.rules.patterns import Pattern, PatternIndex
from evenhand.tools.rules.protocol import Guard, Rule, RuleSet
from evenhand.tools.rules.syntax import Parser
from evenhand.tools.rules.words import Vocabulary


class RuleFile(BaseModel):
    model_config = ConfigDict(extra="forbid")

    lists: dict[str, list[str]] = Field(default_factory=dict)
    guard: list[Guard] = Field(default_factory=list)
    rule: list[Rule] = Field(default_factory=list)


def read_rule_file(path: Path) -> RuleFile:
    try:
        return RuleFile.model_validate(tomllib.loads(path.read_text(encoding="utf-8")))
    except (tomllib.TOMLDecodeError, ValidationError) as error:
        raise ConfigurationError(f"{path}: {describe(error)}") from error


class Grammar:
    def __init__(self, rule_set: RuleSet, language: str) -> None:
        files = [read_rule_file(path) for path in rule_set.files(language)]
        lists = {name: entries for file in files for name, entries in file.lists.items()}
        if twice := [name for name, count in Counter(n for file in files for n in file.lists).items() if count > 1]:
            raise ConfigurationError(f"the list @{twice[0]} is defined twice for '{language}'")
        self.language = language
        self.rules = [*(rule for file in files for rule in file.rule), *rule_set.rules]
        self.guards = [guard for file in files for guard in file.guard]
        self._parser = Parser(lists)
        self.patterns: dict[str, Pattern] = {}
        self.rule_index = PatternIndex((rule, pattern) for rule in self.rules for pattern in self._compile(rule.match))
        self.guard_index = PatternIndex((g, pattern) for g in self.guards for pattern in self._compile(g.match))
        self.contrast = self._compile(["@contrast"] if "contrast" in lists else [])
        for rule in self.rules:
            self._compile(rule.unless + rule.unless_sentence + rule.unless_text + rule.needs_sentence + rule.needs_text)
            self._compile(rule.replace_unless)
        self.vocabulary = Vocabulary(self._parser.keys)

    def _compile(self, sources: Sequence[str]) -> list[Pattern]:
        for source in sources:
            if source not in self.patterns:
                self.patterns[source] = self._parser.pattern(source)
        return [self.patterns[source] for source in sources]

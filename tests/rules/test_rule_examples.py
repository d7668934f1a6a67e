"""Runs the examples that every packaged rule and guard carries."""

import re
from collections import Counter

import pytest

from evenhand.features.bias.rule_set import BIAS_RULES
from evenhand.features.charter.rule_set import ASPECT_RULES, CHARTER_RULES
from evenhand.tools.rules.matcher import grammar_of
from tests.rules.trying import hits_in

SETS = {"bias": BIAS_RULES, "charter": CHARTER_RULES, "aspects": ASPECT_RULES}
TYPES = {
    "bias": {"gender", "age", "racial", "religion", "disability", "sexual_orientation", "socioeconomic", "other"},
    "charter": {"attack", "threat", "discrimination", "spam"},
    "aspects": {"proposal", "constructive_criticism", "question", "experience"},
}
LEAST = {"bias": 400, "charter": 80, "aspects": 8}

pytestmark = [pytest.mark.parametrize("name", SETS), pytest.mark.parametrize("language", ["en", "fr"])]


def flagged(name, language, text, rule=None):
    hits = hits_in(SETS[name], text, language)
    return [(text[hit.start : hit.end], hit) for hit in hits if rule in (None, hit.rule)]


def test_rules_fire_on_exactly_the_marked_words(name, language):
    faults = []
    for rule in grammar_of(SETS[name], language).rules:
        for example in rule.fires:
            hits = flagged(name, language, example.replace("[[", "").replace("]]", ""), rule)
            if not hits or [words for words, _ in hits] != re.findall(r"\[\[(.+?)\]\]", example):
                faults.append(f"{rule.id}: {example} -> {[words for words, _ in hits]}")
            elif name != "aspects" and not rule.advice and any(hit.replacement is None for _, hit in hits):
                faults.append(f"{rule.id}: neither advice nor a replacement for {example}")
    assert not faults, "\n".join(faults)


def test_rules_spare_their_near_misses(name, language):
    rules = grammar_of(SETS[name], language).rules
    faults = [f"{rule.id}: {text}" for rule in rules for text in rule.spares if flagged(name, language, text, rule)]
    assert not faults, "\n".join(faults)


def test_guards_disarm_the_rules(name, language):
    faults = [
        f"{guard.id}: {text} -> {hit.rule.id}"
        for guard in grammar_of(SETS[name], language).guards
        for text in guard.spares
        for _, hit in flagged(name, language, text)
        if hit.rule.guarded
    ]
    assert not faults, "\n".join(faults)


def test_the_rule_base_is_complete(name, language):
    rules = grammar_of(SETS[name], language).rules
    assert [rule.id for rule in rules if not (rule.fires and rule.spares and rule.explanation)] == []
    assert [rule.id for rule in rules if not rule.id.startswith(f"{language}.{rule.type}.")] == []
    assert [rule_id for rule_id, count in Counter(rule.id for rule in rules).items() if count > 1] == []
    assert {rule.type for rule in rules} == TYPES[name]
    assert len(rules) >= LEAST[name]

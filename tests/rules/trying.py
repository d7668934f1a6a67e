from evenhand.core.document import Excerpt
from evenhand.tools.rules.matcher import WordMatcher
from evenhand.tools.sentences.splitter import RuleBasedSplitter


def hits_in(rule_set, text, language):
    (spans,) = RuleBasedSplitter().split([(text, language)])
    (hits,) = WordMatcher().match(rule_set, [[(Excerpt("text", a, text[a:b]), [language]) for a, b in spans]])
    return hits

from evenhand.core.document import Document
from evenhand.core.finding import Finding
from evenhand.core.result import Result
from evenhand.store.summary import priority


def test_harm_to_people_is_read_before_spam():
    document = Document(id="1", text="Some words")

    def rank(kind, severity, score):
        details = {"explanation": "", "suggestion": "", "source": "model"}
        found = Finding.at(document, "text", 0, 4, type=kind, severity=severity, score=score, **details)
        return priority(Result.model_construct(findings=[found]), needs_person=True)

    worst_first = [
        rank("threat", "high", 0.9),
        rank("attack", "high", 1),
        rank("threat", "medium", 0.3),
        rank("attack", "medium", 0.8),
        rank("attack", "medium", 0.5),
        rank("spam", "high", 1),
        rank("off_topic", "medium", 0.6),
    ]
    assert worst_first == sorted(set(worst_first))

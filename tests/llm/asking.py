"""A question that belongs to no feature, and texts that several tests use."""

import json
from pathlib import Path

from pydantic import BaseModel

from evenhand.tools.llm.questions import Question

PERSONAL = ("Josiane", "Kerbrat", "06 12 34 56 78", "j.kerbrat@example.org")
SIGNATURE = "Mme Josiane Kerbrat, 06 12 34 56 78, j.kerbrat@example.org"
INSULT = "Le maire est un gros connard."
PROPOSAL = "Il faudrait planter des arbres le long du quai pour avoir de l'ombre en été."


class Words(BaseModel):
    words: list[str]


def question(text="Un banc sur la place.", **parts):
    return Question(Path(__file__).with_name("echo.toml"), Words, {"text": text}, **parts)


def ask(engine, text="Un banc sur la place.", **parts):
    return engine.tools.llm.ask([question(text, **parts)])[0]


def data_of(call):
    return json.JSONDecoder().raw_decode(call.messages[-1].content)[0]


def sent_to(fake):
    return "\n".join(message.content for call in fake.calls for message in call.messages)

"""Named charters, with every version of each."""

from collections.abc import Sequence

import sqlalchemy as sa
from sqlalchemy.orm import Session

from evenhand.core.charter import Charter
from evenhand.store.models import CharterVersion

DEFAULT = "default"


def find(session: Session, name: str, number: int | None = None) -> CharterVersion | None:
    """By default the latest version."""
    query = _versions(name) if number is None else _versions(name).where(CharterVersion.number == number)
    return session.scalar(query.limit(1))


def history(session: Session, name: str) -> Sequence[CharterVersion]:
    return session.scalars(_versions(name)).all()


def latest_of_each(session: Session) -> Sequence[CharterVersion]:
    latest = sa.select(sa.func.max(CharterVersion.id)).group_by(CharterVersion.name)
    return session.scalars(sa.select(CharterVersion).where(CharterVersion.id.in_(latest)).order_by("name")).all()


def latest_to_replace(session: Session, name: str) -> CharterVersion | None:
    """The latest version, which stays the latest until this transaction ends."""
    if session.get_bind().dialect.name == "postgresql":
        session.execute(sa.text("LOCK TABLE charters IN SHARE ROW EXCLUSIVE MODE"))
    return find(session, name)


def save(session: Session, name: str, charter: Charter, author: str | None) -> CharterVersion:
    """Adds a version, unless the latest says the same."""
    latest = latest_to_replace(session, name)
    if latest and latest.version == charter.version:
        return latest
    number = latest.number + 1 if latest else 1
    content = charter.model_dump(mode="json")
    saved = CharterVersion(name=name, number=number, version=charter.version, author=author, content=content)
    session.add(saved)
    session.flush()
    return saved


def adopt(session: Session, charter: Charter, *, from_file: bool) -> None:
    """Makes the charter that a server starts with the default. A person's edit stands until the file changes."""
    latest = latest_to_replace(session, DEFAULT)
    last_adopted = session.scalar(_versions(DEFAULT).where(CharterVersion.author.is_(None)).limit(1))
    file_changed = from_file and (last_adopted is None or last_adopted.version != charter.version)
    if latest is None or latest.author is None or file_changed:
        save(session, DEFAULT, charter, author=None)


def _versions(name: str) -> "sa.Select[CharterVersion]":
    return sa.select(CharterVersion).where(CharterVersion.name == name).order_by(CharterVersion.number.desc())

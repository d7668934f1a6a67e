"""Column types that behave alike on SQLite and PostgreSQL."""

import re
from datetime import UTC, datetime

import sqlalchemy as sa

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class Words(sa.TypeDecorator[str]):
    """Text from anywhere: PostgreSQL refuses NUL. Users' exact text goes in JSON columns, which keep it."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: sa.Dialect) -> str | None:
        return storable(value)


class Moment(sa.TypeDecorator[datetime]):
    """A time in UTC: SQLite forgets zones."""

    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def storable(text: str | None) -> str | None:
    """The text as a `Words` column gives it back."""
    return text and _UNSTORABLE.sub("\ufffd", text)


def now() -> datetime:
    return datetime.now(UTC)

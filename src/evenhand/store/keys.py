"""API keys. Only a digest of each is kept."""

import hashlib
import secrets
from collections.abc import Sequence

import sqlalchemy as sa
from sqlalchemy.orm import Session

from evenhand.core.errors import InputError
from evenhand.store.columns import now
from evenhand.store.models import Key, Role

PREFIX = "eh_"


def create(session: Session, name: str, role: Role, rate_limit: int) -> tuple[Key, str]:
    """The new key's record, and the key, which cannot be had again."""
    key_id = secrets.token_hex(4)
    secret = f"{PREFIX}{key_id}_{secrets.token_hex(24)}"
    key = Key(id=key_id, name=name, digest=digest(secret), role=role, rate_limit=rate_limit)
    session.add(key)
    return key, secret


def digest(secret: str) -> str:
    # A slow hash protects passwords that can be guessed; 192 random bits cannot.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def find(session: Session, secret: str) -> Key | None:
    return session.scalar(sa.select(Key).where(Key.digest == digest(secret), Key.revoked_at.is_(None)))


def everyone(session: Session) -> Sequence[Key]:
    return session.scalars(sa.select(Key).order_by(Key.created_at)).all()


def revoke(session: Session, key_id: str) -> None:
    if not (key := session.get(Key, key_id)):
        raise InputError("no key has that id: `evenhand keys list` shows them")
    key.revoked_at = key.revoked_at or now()

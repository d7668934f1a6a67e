"""Keeps the counts in step with the contributions."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable

import sqlalchemy as sa
from sqlalchemy.orm import Session

from evenhand.store.models import Batch
from evenhand.store.queue.models import Contribution, Kind, Tally


class Recount:
    """Take contributions out before changing them, put them back afterwards, and save."""

    def __init__(self) -> None:
        self._changes: defaultdict[str, defaultdict[Kind, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))

    def take_out(self, contributions: Iterable[Contribution]) -> None:
        self._note(contributions, -1)

    def put_in(self, contributions: Iterable[Contribution]) -> None:
        self._note(contributions, 1)

    def save(self, session: Session) -> None:
        for batch_id, changes in self._changes.items():
            batch, kinds = session.get_one(Batch, batch_id), {_digest(kind): kind for kind in changes}
            query = sa.select(Tally).where(Tally.batch_id == batch_id, Tally.digest.in_(kinds))
            stored = {tally.digest: tally for tally in session.scalars(query)}
            for digest, kind in kinds.items():
                change = changes[kind]
                if not (tally := stored.get(digest)):
                    tally = Tally(batch_id=batch_id, digest=digest, items=0, leaders=0, **kind._asdict())
                    session.add(tally)
                tally.items += change["items"]
                tally.leaders += change["leaders"]
                batch.waiting += change["items"] * kind.waits
                batch.decided += change["items"] * bool(kind.decision)

    def _note(self, contributions: Iterable[Contribution], sign: int) -> None:
        for each in contributions:
            self._changes[each.batch_id][Kind.of(each)].update(items=sign, leaders=sign * each.leads)


def _digest(kind: Kind) -> str:
    return hashlib.blake2b(ascii(tuple(kind)).encode(), digest_size=12).hexdigest()

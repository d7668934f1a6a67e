"""Gives arriving contributions their groups, at a cost for each that does not grow with the batch."""

from collections.abc import Mapping, Sequence

import sqlalchemy as sa
from sqlalchemy.orm import Session

from evenhand.store.models import Run
from evenhand.store.queue.models import Band, Contribution
from evenhand.store.queue.similarity import alike, bands, shingles


def group(session: Session, batch_id: str, arrivals: Sequence[Contribution], folded: Mapping[str, str]) -> None:
    """Each joins the first group whose founder it resembles, or keeps its own. `folded` is their texts, by run."""
    readable = [arrival for arrival in arrivals if arrival.verdict != "failed" and folded[arrival.run_id].strip()]
    texts = {arrival.run_id: shingles(folded[arrival.run_id]) for arrival in readable}
    digests = {arrival.run_id: bands(texts[arrival.run_id], _judged(arrival)) for arrival in readable}
    wanted = {digest for own in digests.values() for digest in own}
    stored = session.execute(
        sa.select(Band.digest, Band.group_id).where(Band.batch_id == batch_id, Band.digest.in_(wanted))
    )
    founders = dict(stored.all())
    earlier = session.execute(sa.select(Run.id, Run.search_text).where(Run.id.in_(set(founders.values()))))
    texts |= {run_id: shingles(text or "") for run_id, text in earlier}
    founded: dict[int, str] = {}
    for arrival in readable:
        own = arrival.run_id
        candidates = dict.fromkeys(founders[digest] for digest in digests[own] if digest in founders)
        arrival.group_id = next((other for other in candidates if alike(texts[own], texts[other])), own)
        if arrival.group_id == own:
            free = {digest: own for digest in digests[own] if digest not in founders}
            founders |= free
            founded |= free
    if founded:
        rows = [{"batch_id": batch_id, "digest": digest, "group_id": own} for digest, own in founded.items()]
        session.connection().execute(sa.insert(Band), rows)


def forget_bands(session: Session, batch_id: str) -> None:
    session.execute(sa.delete(Band).where(Band.batch_id == batch_id))


def _judged(arrival: Contribution) -> str:
    """A group has one verdict, so that a petition's copy with an insult added cannot hide behind the others."""
    return ascii((arrival.verdict, arrival.needs_person, arrival.language, arrival.finding_types))

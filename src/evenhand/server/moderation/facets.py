"""The figures beside the queue's filters."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from evenhand.server.moderation.schemas import QueueCounts, StateCounts
from evenhand.store.queue.listing import Count, QueueFilter, states_of
from evenhand.store.queue.models import Kind


def filter_counts(only: QueueFilter, counted: Sequence[Count]) -> QueueCounts:
    def by(name: str, values: Callable[[Kind], Iterable[str | None]]) -> dict[str, int]:
        others, totals = only.without(name), Counter[str]()
        for count in counted:
            if others.admits(count.kind):
                for value in filter(None, values(count.kind)):
                    totals[value] += count.items
        return dict(totals.most_common())

    return QueueCounts(
        state=StateCounts(**by("state", states_of)),
        verdict=by("verdict", lambda kind: [kind.verdict]),
        category=by("category", lambda kind: [kind.category]),
        finding_type=by("finding_type", lambda kind: kind.finding_types.split()),
        language=by("language", lambda kind: [kind.language]),
    )

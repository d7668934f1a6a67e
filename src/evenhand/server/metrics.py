"""What Prometheus scrapes."""

from collections.abc import Sequence

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from evenhand.core.result import Result


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.requests = Counter(
            "evenhand_requests", "Requests answered.", ["method", "route", "status"], registry=registry
        )
        self.seconds = Histogram("evenhand_request_seconds", "Time to answer.", ["route"], registry=registry)
        self.waiting = Gauge("evenhand_waiting_documents", "Direct requests' documents held.", registry=registry)
        self.queued = Gauge("evenhand_queued_items", "Batches' documents still to review.", registry=registry)
        self.processes = Gauge("evenhand_processes", "Servers and workers that are alive.", registry=registry)
        self.database_up = Gauge("evenhand_database_up", "1 if the database answers.", registry=registry)
        self._results = Counter(
            "evenhand_results", "Results of direct requests.", ["feature", "status"], registry=registry
        )
        self._gathered = Histogram(
            "evenhand_gathered_documents",
            "Documents of direct requests that were reviewed together.",
            buckets=(1, 2, 4, 8, 16, 32, 64),
            registry=registry,
        )

    def count(self, feature: str, results: Sequence[Result]) -> None:
        self._gathered.observe(len(results))
        for result in results:
            self._results.labels(feature, result.status).inc()

"""The DBOS workflows. They are given ids and positions only, so that no text reaches DBOS's tables."""

from collections.abc import Callable

from dbos import DBOS, SetEnqueueOptions, SetWorkflowID

from evenhand.store.database import StoreUnavailableError
from evenhand.store.models import Batch

VERSION = "1"
"""DBOS resumes only workflows of its own version. The store says what is left to do, so this never has to change."""

RUNS_QUEUE = "runs"
BATCHES_QUEUE = "batches"
ACTIVE = ["ENQUEUED", "PENDING"]
_CHUNK_SIZE = 64


class Workflows:
    """Made once, before DBOS is launched."""

    def __init__(self, run_chunk: Callable[[str, int, int], None]) -> None:
        @DBOS.step(
            name="review",
            retries_allowed=True,
            should_retry=lambda error: isinstance(error, StoreUnavailableError),
            max_attempts=1000,
            max_interval_seconds=10,
        )
        def review(batch_id: str, start: int, end: int) -> None:
            try:
                run_chunk(batch_id, start, end)
            except StoreUnavailableError:
                raise
            except Exception as error:  # DBOS would keep the message, which may quote a text.
                raise RuntimeError(type(error).__name__).with_traceback(error.__traceback__) from None

        @DBOS.workflow(name="review_chunk")
        def review_chunk(batch_id: str, start: int, end: int) -> None:
            review(batch_id, start, end)

        @DBOS.workflow(name="spread_batch")
        def spread_batch(batch_id: str, total: int) -> None:
            prefix = DBOS.workflow_id
            for number, start in enumerate(range(0, total, _CHUNK_SIZE), 1):
                # Low numbers go first, so a small batch does not wait for the end of a big one.
                with SetWorkflowID(f"{prefix}/{start}"), SetEnqueueOptions(priority=number):
                    DBOS.enqueue_workflow(BATCHES_QUEUE, review_chunk, batch_id, start, start + _CHUNK_SIZE)

        self._review_chunk, self._spread_batch = review_chunk, spread_batch

    def dispatch(self, batch: Batch) -> None:
        """Puts a batch in the queue, unless it is there. Processes that do so at once make the same workflow."""
        if batch.dispatched_at and DBOS.list_workflows(
            workflow_id_prefix=batch.id, status=ACTIVE, limit=1, load_input=False, load_output=False
        ):
            return
        with SetWorkflowID(f"{batch.id}/{batch.dispatched_at.timestamp() if batch.dispatched_at else 0}"):
            if batch.single:
                DBOS.enqueue_workflow(RUNS_QUEUE, self._review_chunk, batch.id, 0, 1)
            else:
                DBOS.start_workflow(self._spread_batch, batch.id, batch.total)


def register_queues() -> None:
    # Two chunks at once, so that one is encoded while the other is read or saved.
    DBOS.register_queue(BATCHES_QUEUE, worker_concurrency=2, polling_interval_sec=0.25, on_conflict="always_update")
    DBOS.register_queue(RUNS_QUEUE, worker_concurrency=8, polling_interval_sec=0.25, on_conflict="always_update")


def prune() -> None:
    """Drops DBOS's records of finished workflows."""
    over = ["SUCCESS", "ERROR", "CANCELLED", "MAX_RECOVERY_ATTEMPTS_EXCEEDED"]
    while found := DBOS.list_workflows(status=over, limit=500, load_input=False, load_output=False):
        DBOS.delete_workflows([workflow.workflow_id for workflow in found])

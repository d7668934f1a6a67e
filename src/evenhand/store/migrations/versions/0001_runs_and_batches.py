"""Keys, charters, batches, runs, events and heartbeats."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "keys",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("digest", sa.Text, nullable=False, unique=True),
        sa.Column("role", sa.Text, nullable=False),
        sa.Column("rate_limit", sa.Integer, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("revoked_at", sa.DateTime),
    )
    op.create_table(
        "charters",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("version", sa.Text, nullable=False),
        sa.Column("author", sa.Text),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("content", sa.JSON, nullable=False),
        sa.UniqueConstraint("name", "number"),
    )
    _batches()
    _runs()
    op.create_table(
        "events",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("trace_id", sa.Text, nullable=False),
        sa.Column("events", sa.JSON, nullable=False),
        sa.Index("ix_events_trace_id_id", "trace_id", "id"),
    )
    op.create_table(
        "heartbeats", sa.Column("worker_id", sa.Text, primary_key=True), sa.Column("beat", sa.Text, nullable=False)
    )
    erasures = op.create_table(
        "erasures",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("count", sa.Integer, nullable=False),
    )
    op.bulk_insert(erasures, [{"id": 1, "count": 0}])


def _batches() -> None:
    op.create_table(
        "batches",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("owner", sa.Text, nullable=False),
        sa.Column("single", sa.Boolean, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("features", sa.JSON, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("total", sa.Integer, nullable=False),
        sa.Column("completed", sa.Integer, nullable=False),
        sa.Column("failed", sa.Integer, nullable=False),
        sa.Column("needs_action", sa.Integer, nullable=False),
        sa.Column("has_file", sa.Boolean, nullable=False),
        sa.Column("notes", sa.JSON, nullable=False),
        sa.Column("idempotency_key", sa.Text),
        sa.Column("fingerprint", sa.Text),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("dispatched_at", sa.DateTime),
        sa.Column("finished_at", sa.DateTime),
        sa.UniqueConstraint("owner", "idempotency_key"),
        sa.Index("ix_batches_status", "status"),
        sa.Index("ix_batches_single_created_at", "single", "created_at"),
    )
    op.create_table(
        "uploads",
        sa.Column("batch_id", sa.Text, sa.ForeignKey("batches.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("reading", sa.JSON, nullable=False),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )


def _runs() -> None:
    op.create_table(
        "runs",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("batch_id", sa.Text, sa.ForeignKey("batches.id", ondelete="CASCADE")),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("single", sa.Boolean, nullable=False),
        sa.Column("owner", sa.Text, nullable=False),
        sa.Column("origin", sa.Text, nullable=False),
        sa.Column("feature", sa.Text, nullable=False),
        sa.Column("charter_id", sa.Integer, sa.ForeignKey("charters.id"), nullable=False),
        sa.Column("trace_id", sa.Text),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("outcome", sa.Text),
        sa.Column("needs_action", sa.Boolean),
        sa.Column("priority", sa.Integer),
        sa.Column("category", sa.Text),
        sa.Column("language", sa.Text),
        sa.Column("finding_types", sa.Text),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("finished_at", sa.DateTime),
        sa.Column("steps", sa.JSON, nullable=False),
        sa.Column("search_text", sa.Text),
        sa.Column("document", sa.JSON, nullable=False),
        sa.Column("result", sa.JSON),
        sa.Column("other_results", sa.JSON),
        sa.Column("image", sa.LargeBinary),
        sa.UniqueConstraint("batch_id", "position"),
        sa.Index("ix_runs_batch_id_priority_position", "batch_id", "priority", "position"),
        sa.Index("ix_runs_single_created_at", "single", "created_at"),
        sa.Index("ix_runs_trace_id", "trace_id"),
    )

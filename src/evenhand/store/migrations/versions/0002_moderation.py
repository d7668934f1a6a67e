"""The moderators' queue and its log. `store.migrate` then fills the queue from the batches that exist."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _batches()
    op.create_table(
        "contributions",
        sa.Column("run_id", sa.Text, sa.ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
        *_kind(),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("rank", sa.Integer, nullable=False),
        sa.Column("group_id", sa.Text, nullable=False),
        sa.Column("leads", sa.Boolean, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Index("ix_contributions_order", "rank", "position", "run_id"),
        sa.Index("ix_contributions_leaders", "leads", "rank", "position", "run_id"),
        sa.Index("ix_contributions_batch", "batch_id", "leads", "rank", "position", "run_id"),
        sa.Index("ix_contributions_group", "group_id", "leads", "decision", "revision"),
    )
    op.create_table(
        "tallies",
        *_kind(),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("items", sa.Integer, nullable=False),
        sa.Column("leaders", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("batch_id", "digest"),
    )
    op.create_table(
        "bands",
        sa.Column("batch_id", sa.Text, sa.ForeignKey("batches.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("digest", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("group_id", sa.Text, nullable=False),
    )
    _decisions()


def _batches() -> None:
    op.add_column("batches", sa.Column("charter", sa.Text, nullable=False, server_default="default"))
    for name in ("columns", "personal_columns"):
        op.add_column("batches", sa.Column(name, sa.JSON, nullable=False, server_default="[]"))
    for name in ("waiting", "decided"):
        op.add_column("batches", sa.Column(name, sa.Integer, nullable=False, server_default="0"))
    op.execute(
        "UPDATE batches SET charter = coalesce((SELECT charters.name FROM runs JOIN charters"
        " ON charters.id = charter_id WHERE batch_id = batches.id AND runs.position = 0), charter)"
    )


def _kind() -> list[sa.schema.SchemaItem]:
    return [
        sa.Column("batch_id", sa.Text, sa.ForeignKey("batches.id", ondelete="CASCADE"), nullable=False),
        sa.Column("verdict", sa.Text, nullable=False),
        sa.Column("needs_person", sa.Boolean, nullable=False),
        sa.Column("language", sa.Text),
        sa.Column("finding_types", sa.Text, nullable=False),
        sa.Column("category", sa.Text),
        sa.Column("recategorised", sa.Boolean, nullable=False),
        sa.Column("decision", sa.Text),
    ]


def _decisions() -> None:
    op.create_table(
        "decisions",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("run_id", sa.Text, sa.ForeignKey("contributions.run_id", ondelete="CASCADE"), nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("standing", sa.Integer, nullable=False),
        sa.Column("action_id", sa.Text, nullable=False),
        sa.Column("undoes", sa.Text),
        sa.Column("changes", sa.JSON, nullable=False),
        sa.Column("moderator", sa.Text, nullable=False),
        sa.Column("key_id", sa.Text, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("versions", sa.JSON, nullable=False),
        sa.Column("decision", sa.Text),
        sa.Column("decided_by", sa.Text),
        sa.Column("decided_at", sa.DateTime),
        sa.Column("category", sa.Text),
        sa.Column("grounds", sa.JSON, nullable=False),
        sa.Column("masks", sa.JSON),
        sa.Column("statement", sa.Text),
        sa.UniqueConstraint("run_id", "revision"),
        sa.Index("ix_decisions_action_id", "action_id"),
    )

"""Games travel between copies of a group."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    for table in ("games", "players"):
        op.add_column(table, sa.Column("lineage", sa.Text(), nullable=False, server_default=""))
    op.add_column("games", sa.Column("serial", sa.Integer()))
    op.add_column("games", sa.Column("also_at", sa.String()))
    op.create_index("ix_games_group_id_serial_also_at", "games", ["group_id", "serial", "also_at"])
    op.create_table(
        "this_copy",
        sa.Column("group_id", sa.Integer(), sa.ForeignKey("groups.id"), primary_key=True),
        sa.Column("uid", sa.String(), nullable=False),
        sa.Column("serial", sa.Integer(), nullable=False),
        sa.Column("extras_serial", sa.Integer(), nullable=False),
        sa.Column("extras_digest", sa.String(), nullable=False),
        sa.Column("lineages", sa.Text(), nullable=False),
    )
    op.create_table(
        "other_copies",
        sa.Column("group_id", sa.Integer(), sa.ForeignKey("groups.id"), primary_key=True),
        sa.Column("uid", sa.String(), primary_key=True),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("heard", sa.Integer(), nullable=False),
        sa.Column("told", sa.Integer(), nullable=False),
    )
    op.create_table(
        "waiting_games",
        sa.Column("key", sa.String(), primary_key=True),
        sa.Column("group_id", sa.Integer(), sa.ForeignKey("groups.id"), nullable=False, index=True),
        sa.Column("uid", sa.String(), nullable=False),
        sa.Column("sender", sa.String(), nullable=False),
        sa.Column("sender_name", sa.String(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("why", sa.Text(), nullable=False),
        sa.Column("sent", sa.Text(), nullable=False),
        sa.Column("players", sa.Text(), nullable=False),
    )
    op.create_table(
        "taken_out",
        sa.Column("group_id", sa.Integer(), sa.ForeignKey("groups.id"), primary_key=True),
        sa.Column("uid", sa.String(), primary_key=True),
        sa.Column("lineage", sa.Text(), nullable=False),
        sa.Column("serial", sa.Integer()),
    )

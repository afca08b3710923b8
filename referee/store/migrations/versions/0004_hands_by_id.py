"""A change names its hand by id, not by its place in the log."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    with op.batch_alter_table("changes") as changes:
        changes.drop_column("next_at")
        changes.add_column(sa.Column("line", sa.Integer()))
        changes.add_column(sa.Column("last_deal", sa.Integer()))

"""An import notes what it added besides games, which no longer wait here. A mark has room for 64 sides."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("imports", sa.Column("extras", sa.Text(), nullable=False, server_default="{}"))
    with op.batch_alter_table("import_batches") as batches:
        batches.drop_column("games")
    op.execute("DELETE FROM uploads")  # files at their preview are packed another way now
    # Negative on the way, so that no new key meets an old one.
    op.execute("UPDATE seats SET mark = -(mark / 16 * 128 + (mark & 15))")
    op.execute("UPDATE seats SET mark = -mark")

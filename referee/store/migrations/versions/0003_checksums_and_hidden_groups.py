"""Checksums, and groups that a restore can build out of sight."""

import zlib

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("groups", sa.Column("number", sa.Integer(), nullable=True))
    op.add_column("groups", sa.Column("held_since", sa.DateTime(), nullable=True))
    op.execute("UPDATE groups SET number = id")

    for table in ("groups", "players", "games", "changes", "seasons", "saved_rules", "own_rulings"):
        op.add_column(table, sa.Column("checksum", sa.Integer(), nullable=True))
    connection = op.get_bind()
    sums = [
        {"id": row.id, "checksum": zlib.crc32(f"{row.slug} {row.uid} {row.date} {row.record}".encode()) >> 1}
        for row in connection.execute(sa.text("SELECT id, slug, uid, date, record FROM games"))
    ]
    if sums:
        connection.execute(sa.text("UPDATE games SET checksum = :checksum WHERE id = :id"), sums)
    with op.batch_alter_table("games") as games:
        games.drop_constraint("uq_games_slug", type_="unique")
        games.create_unique_constraint("uq_games_slug_group_id", ["slug", "group_id"])

"""Keeping compiled templates from one launch to the next, as Python keeps its modules."""

from contextlib import suppress
from pathlib import Path

from jinja2.bccache import Bucket, FileSystemBytecodeCache

from referee.web import assets


class CompiledTemplates(FileSystemBytecodeCache):
    """A file that cannot be read or written costs only the time to compile."""

    def get_source_checksum(self, source: str) -> str:
        # A release may compile the same source another way.
        return super().get_source_checksum(assets.build() + source)

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(Exception):  # unpickling a damaged file can raise anything
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(mode=0o700, parents=True, exist_ok=True)
            super().dump_bytecode(bucket)

"""Styles and scripts written into the page, which saves a slow phone a round trip for each."""

import base64
import hashlib
import re
from functools import cache
from pathlib import Path

from flask import g
from markupsafe import Markup

NONE = "'none'"
# The package's own folder in a wheel, and the checkout's otherwise.
ROOT = next(folder for folder in Path(__file__).resolve().parents if (folder / "templates").is_dir())


@cache
def _source(names: tuple[str, ...]) -> tuple[str, str]:
    text = "\n".join((ROOT / "static" / name.rpartition(".")[2] / name).read_text("utf-8") for name in names)
    text = re.sub(r"^[ \t]*(//.*|/\*.*\*/)?\n|^[ \t]+", "", text, flags=re.MULTILINE)
    return text, f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def inline(*names: str) -> Markup:
    """Files of static/ as one style or script element, allowed by its hash."""
    tag = "style" if names[0].endswith(".css") else "script"
    text, digest = _source(names)
    g.setdefault("inlined", []).append((tag, digest))
    return Markup(f"<{tag}>{text}</{tag}>")


def content_security_policy() -> str:
    hashes = {
        tag: [digest for used, digest in g.get("inlined", ()) if used == tag] for tag in ("script", "style")
    }
    inlined = "".join(f"{tag}-src {' '.join(digests) or NONE}; " for tag, digests in hashes.items())
    return (
        f"default-src 'none'; {inlined}img-src 'self' data:; connect-src 'self'; manifest-src 'self'; "
        "worker-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    )


@cache
def build() -> str:
    """Changes whenever the pages could, so that an open page notices an upgrade."""
    digest = hashlib.sha256()
    for folder in (ROOT / "templates", ROOT / "static", Path(__file__).parents[1]):
        for path in sorted(folder.rglob("*")):
            if path.suffix in (".html", ".css", ".js", ".py", ".toml"):
                digest.update(path.read_bytes())
    return digest.hexdigest()[:8]

"""Whether a word is ordinary English, which keeps “drain” from being mended to “draw”."""

import gzip
import pkgutil
import re
from functools import cache, lru_cache

COMMON = 300  # uses in the dictionary's corpus; a rarer word is more likely a slip or a name


@lru_cache(maxsize=1024)
def is_english(word: str) -> bool:
    entry = re.search(rb'"%s": ?(\d+)' % re.escape(word.encode()), _dictionary())
    return entry is not None and int(entry[1]) >= COMMON


@cache
def _dictionary() -> bytes:
    """pyspellchecker's word counts, left as JSON text: 3 MB, where its own tables would take 40."""
    return gzip.decompress(pkgutil.get_data("spellchecker", "resources/en.json.gz") or b"")

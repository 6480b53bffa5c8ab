"""The operator's own key for Web Push."""

import re

from golf.config import environment


def private_key() -> str:
    """Empty if one is to be generated in the data directory."""
    name = "GOLF_VAPID_PRIVATE_KEY"
    key = environment.text(name)
    if key and not re.fullmatch(r"[A-Za-z0-9_-]{43}=?", key):
        raise environment.malformed(name, "32 random bytes in URL-safe base64 (43 characters)")
    return key

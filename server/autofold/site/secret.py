"""The secret in a served site's address, which keeps the machine's other accounts out."""

import hmac
import secrets
from contextlib import suppress
from pathlib import Path

from platformdirs import user_state_path

from autofold.system.files import is_private, write_atomically

_KEY_BYTES = 32
_SECRET_BYTES = 16


def fresh_secret() -> str:
    return secrets.token_hex(_SECRET_BYTES)


def lasting_secret(folder: Path, port: int) -> str:
    """The same on every run, but a link to one project opens no other. Raises `OSError` if it cannot be kept."""
    return hmac.digest(_key(), b"%d %b" % (port, bytes(folder.resolve())), "sha256")[:_SECRET_BYTES].hex()


def _key() -> bytes:
    path = user_state_path("autofold", appauthor=False) / "browse-key"
    with suppress(FileNotFoundError):
        if is_private(path) and len(key := path.read_bytes()) == _KEY_BYTES:
            return key
    key = secrets.token_bytes(_KEY_BYTES)
    write_atomically(path, key, private=True)
    return key

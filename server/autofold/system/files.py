"""Writes a file whole or not at all."""

import os
import sys
from functools import partial
from pathlib import Path


def write_atomically(path: Path, data: bytes, private: bool = False) -> None:
    """Readers, other writers and a crash all see the old content or the new. A link is replaced, not followed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.urandom(6).hex()}.part")
    try:
        with open(draft, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as file:
            file.write(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def is_private(path: Path) -> bool:
    """Whether only this account can read it. Windows has no such modes, and guards the user's folders instead."""
    status = path.stat()
    return sys.platform == "win32" or (status.st_uid == os.geteuid() and not status.st_mode & 0o077)

"""From the client's URIs to paths on this machine."""

import os
import re
import sys
from pathlib import Path
from urllib.parse import unquote_to_bytes

_FILE_URI = re.compile(r"file:(?://(?P<host>[^/]*)|(?!//))(?P<path>/[^?#]*)", re.IGNORECASE)
_SLASH_BEFORE_DRIVE = re.compile(r"^/(?=[A-Za-z]:)")


def local_path(uri: str) -> Path | None:
    if not (match := _FILE_URI.match(uri)):
        return None
    try:
        path = os.fsdecode(unquote_to_bytes(match["path"]))
    except UnicodeError:
        return None
    if "\0" in path:
        return None
    is_local = (match["host"] or "localhost").lower() == "localhost"
    if sys.platform == "win32":
        return Path(_SLASH_BEFORE_DRIVE.sub("", path) if is_local else f"//{match['host']}{path}")
    return Path(path) if is_local else None

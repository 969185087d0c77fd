"""Opens a secret address in the user's browser."""

import html
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from autofold.system.files import write_atomically


@contextmanager
def opened_in_browser(address: str) -> Iterator[None]:
    """Every account can read a browser's command line, so the browser gets a private file that leads to the address."""
    with TemporaryDirectory(prefix="autofold-") as folder:
        page = Path(folder, "open.html")
        redirect = f'<!doctype html><meta http-equiv="refresh" content="0; url={html.escape(address)}">'
        write_atomically(page, redirect.encode(), private=True)
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
        yield

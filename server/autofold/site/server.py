"""Serves one site to the browsers of this machine that know its secret.

The secret is the first part of every path. A cookie would not do: browsers send it to every port of a host.
"""

import hmac
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from typing import Any

from autofold.errors import AutofoldError
from autofold.site.site import INDEX, Site

LOOPBACK = "127.0.0.1"

_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    # Source files travel as scripts, which any other site could otherwise include and read.
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def site_server(site: Site, port: int, secret: str) -> ThreadingHTTPServer:
    """Port 0 means any free one."""
    try:
        return ThreadingHTTPServer((LOOPBACK, port), partial(_Handler, site, secret))
    except OSError as error:
        raise AutofoldError(f"cannot listen on port {port}: {error.strerror}") from error


class _Handler(BaseHTTPRequestHandler):
    def __init__(self, site: Site, secret: str, *arguments: Any) -> None:
        self._site = site
        self._secret = secret
        # A browser hangs up whenever its user moves on.
        with suppress(ConnectionError):
            super().__init__(*arguments)

    def do_GET(self) -> None:
        secret, slash, name = self.path.partition("?")[0].removeprefix("/").partition("/")
        name = name or INDEX
        # A site that points its own name at this machine still has to send that name.
        if self.headers.get("Host", "").partition(":")[0] not in (LOOPBACK, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN, "Unknown host")
        elif not (hmac.compare_digest(secret.encode(), self._secret.encode()) and slash):
            self.send_error(HTTPStatus.FORBIDDEN, "Use the whole address that autofold browse printed")
        elif (content := self._site.content(name)) is None:
            self.send_error(HTTPStatus.NOT_FOUND)
        else:
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", f"{_TYPES[PurePosixPath(name).suffix]}; charset=utf-8")
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

    def end_headers(self) -> None:
        for header in _HEADERS.items():
            self.send_header(*header)
        super().end_headers()

    def log_message(self, format: str, *arguments: Any) -> None:
        """Requests are of no interest to the one person who makes them."""

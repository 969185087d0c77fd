"""`autofold browse`"""

import sys
import threading
import webbrowser
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from pathlib import Path

from autofold.cli.progress import with_progress
from autofold.cli.project import report_failures, summarize
from autofold.models.shipped import folding_models
from autofold.site.index import shown
from autofold.site.server import LOOPBACK, site_server
from autofold.site.site import INDEX, Site, check_output


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="the project's folder")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--output", type=Path, metavar="FOLDER", help="write a site that works from disk, and exit")
    where.add_argument("--port", type=_port, default=0, help="serve on this port (default: any free one)")
    parser.add_argument("--no-open", action="store_true", help="print the address without opening a browser")


def run(arguments: Namespace) -> int:
    # Both would fail later anyway, but only after the whole project has been read.
    folding_models()
    if arguments.output:
        check_output(arguments.output)
    summary = summarize(arguments.folder)
    site, failures = Site(arguments.folder, summary), {}
    if arguments.output:
        failures = with_progress("Writing the site", site.write(arguments.output))
        report_failures(arguments.folder, failures)
        print(shown(str(arguments.output / INDEX)))
    else:
        _serve(site, arguments.port, not arguments.no_open)
    return 1 if failures or summary.project.failures else 0


def _serve(site: Site, port: int, opens_browser: bool) -> None:
    with site_server(site, port) as server, suppress(KeyboardInterrupt):
        address = f"http://{LOOPBACK}:{server.server_port}/"
        print(address, flush=True)
        print("Press Ctrl-C to stop.", file=sys.stderr)
        if opens_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)

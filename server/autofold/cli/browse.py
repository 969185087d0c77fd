"""`autofold browse`"""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import nullcontext, suppress
from pathlib import Path

from autofold.analysis import load_models
from autofold.cli.main import report
from autofold.cli.options import add_encoding_option
from autofold.cli.progress import with_progress
from autofold.cli.project import report_findings, summarize
from autofold.site.index import shown
from autofold.site.launch import opened_in_browser
from autofold.site.secret import fresh_secret, lasting_secret
from autofold.site.server import LOOPBACK, site_server
from autofold.site.site import INDEX, Site, check_output
from autofold.system.findings import Findings
from autofold.system.sources import Folder


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="the project's folder")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--output", type=Path, metavar="FOLDER", help="write a site that works from disk, and exit")
    where.add_argument("--port", type=_port, default=0, help="serve on this port (default: any free one)")
    add_encoding_option(parser)
    parser.add_argument("--no-open", action="store_true", help="print the address without opening a browser")


def run(arguments: Namespace) -> int:
    # Both would fail later anyway, but only after the whole project has been read.
    load_models()
    if arguments.output:
        check_output(arguments.output)
    folder = Folder(arguments.folder, arguments.encoding)
    summary = summarize(folder)
    site, failures = Site(folder, summary), {}
    if arguments.output:
        failures = with_progress("Writing the site", site.write(arguments.output))
        report_findings(folder, Findings(failures))
        print(shown(str(arguments.output / INDEX)))
    else:
        _serve(site, arguments.port, _secret(folder.path, arguments.port), not arguments.no_open)
    return 1 if failures or summary.project.findings.failures else 0


def _serve(site: Site, port: int, secret: str, opens_browser: bool) -> None:
    with site_server(site, port, secret) as server, suppress(KeyboardInterrupt):
        address = f"http://{LOOPBACK}:{server.server_port}/{secret}/"
        print(address, flush=True)
        print("Press Ctrl-C to stop.", file=sys.stderr)
        with opened_in_browser(address) if opens_browser else nullcontext():
            server.serve_forever()


def _secret(folder: Path, port: int) -> str:
    try:
        return lasting_secret(folder, port) if port else fresh_secret()
    except OSError as error:
        report(f"links will not outlive this run, since their secret cannot be kept: {error}")
        return fresh_secret()


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)

"""Times whole `autofold` processes."""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.request import urlopen

import autofold
from autofold.system.sources import read_source
from lsp_client import Client
from measuring import parse_seconds, print_ratios, print_row, seconds
from samples import EXAMPLE

AUTOFOLD = Path(sys.executable).with_name("autofold")
# Autofold starts no BLAS threads, so the baseline must not pay for them either.
ENVIRONMENT = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}


def print_command_rows(corpus):
    # As pip does when it installs the package.
    compileall.compile_dir(Path(autofold.__file__).parent, quiet=1)
    small = corpus.files("100")[:15]
    for command in "fold", "summarize", "describe":
        pairs = [(run(AUTOFOLD, command, path), import_seconds()) for path in small]
        print_ratios(f"`autofold {command}` on a small file", "imports", pairs)
    print_ratios(
        "The server's start, to its first folds", "imports", [(start_server(), import_seconds()) for _ in range(7)]
    )

    folder = corpus.paths[:: -(-len(corpus.paths) // 4000)]
    cores = sorted(os.sched_getaffinity(0))
    one, two = (run(AUTOFOLD, "fold", *folder, cores=cores[:count]) for count in (1, 2))
    print_row(f"`autofold fold` on {len(folder):,} files, 2 cores", "times 1 core", [one / two], [two])

    parses = sum(parse_seconds(read_source(path).text()) for path in corpus.project_files)
    project = f"{len(corpus.project_files):,} files"
    pairs = [(run(AUTOFOLD, "summarize", corpus.project), parses) for _ in range(3)]
    print_ratios(f"`autofold summarize` on {project}", "parses", pairs)
    pairs = [(first_page(corpus.project), parses) for _ in range(3)]
    print_ratios(f"`autofold browse` on {project}, first page", "parses", pairs)


def run(*command, cores=None):
    pin = cores and (lambda: os.sched_setaffinity(0, cores))
    with tempfile.TemporaryDirectory() as cache:
        options = {"env": {**ENVIRONMENT, "XDG_CACHE_HOME": cache}, "stdout": subprocess.DEVNULL, "preexec_fn": pin}
        return seconds(lambda: subprocess.run(command, check=True, **options))


def import_seconds():
    return run(sys.executable, "-c", "import numpy, tree_sitter")


def start_server():
    start = time.perf_counter()
    with Client() as client:
        client.initialize()
        client.open("file:///A.java", EXAMPLE)
        client.plan("file:///A.java")
        return time.perf_counter() - start


def first_page(project):
    command = [AUTOFOLD, "browse", project, "--no-open"]
    with tempfile.TemporaryDirectory() as cache:
        start, environment = time.perf_counter(), {**ENVIRONMENT, "XDG_CACHE_HOME": cache}
        options = {"env": environment, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        with subprocess.Popen(command, **options) as process:
            with urlopen(process.stdout.readline().strip()) as page:
                page.read()
            process.terminate()
            return time.perf_counter() - start

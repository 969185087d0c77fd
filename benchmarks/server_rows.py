"""Times a real `autofold serve` over stdio, from the client's first byte to the decoded answer."""

import tempfile
import time
from contextlib import contextmanager

import psutil

from lsp_client import Client
from measuring import JAVA, LANGUAGES, parse_seconds, print_ratios, print_row, seconds
from samples import EXAMPLE

URI = "file:///Timed"
LONG = ["1,000", "10,000"]


def print_opening_rows(corpus):
    with warm_server() as client:
        for language, size in [*((one, "1,000") for one in LANGUAGES), (JAVA, "100"), (JAVA, "10,000")]:
            texts = corpus.texts(size, language)
            pairs = [(open_when_idle(client, text, language), parse_seconds(text, language)) for text in texts]
            print_ratios(f"Open to folds through the server, {language.name}, {size} lines", "parses", pairs)


def print_server_rows(corpus):
    with warm_server(ranges="all") as client:
        for size in LONG:
            pairs = [pair for text in corpus.texts(size) for pair in new_ratios(client, text)]
            print_ratios(f"A new ratio, {size} lines", "parses", pairs)
        for size in LONG:
            pairs = [ranges_after_edit(client, text) for text in corpus.texts(size)]
            print_ratios(f"All ranges after an edit, {size} lines", "parses", pairs)
        texts = corpus.texts("1,000")
        print_ratios("Summarize a file, 1,000 lines", "parses", [summary(client, text) for text in texts])
    print_ratios("Folds while the project topic is learned", "times idle", while_busy(corpus, learn_project))
    print_ratios("Folds while descriptions are generated", "times idle", while_busy(corpus, describe))
    print_memory(corpus)


@contextmanager
def warm_server(**settings):
    with tempfile.TemporaryDirectory() as cache, Client({"XDG_CACHE_HOME": cache}) as client:
        client.initialize(settings, {"window": {"workDoneProgress": True}})
        open_to_folds(client, EXAMPLE)
        yield client


def open_to_folds(client, text, uri=URI, language=JAVA):
    return seconds(lambda: (client.open(uri, text, language=language.id), client.plan(uri)))


def open_when_idle(client, text, language):
    client.close(URI)
    wait_until_idle(client, 0.03)
    return open_to_folds(client, text, language=language)


def family(client):
    server = psutil.Process(client.process.pid)
    return [server, *server.children(recursive=True)]


def wait_until_idle(client, quiet_seconds):
    def used():
        return sum(sum(process.cpu_times()[:2]) for process in family(client))

    before = None
    while before != (before := used()):
        time.sleep(quiet_seconds)


def new_ratios(client, text, uri=URI):
    open_to_folds(client, text)
    return [(seconds(lambda ratio=ratio: client.plan(uri, ratio=ratio)), parse_seconds(text)) for ratio in (30, 70)]


def ranges_after_edit(client, text, uri=URI):
    open_to_folds(client, text)
    middle = text.find(";\n", len(text) // 2) + 1
    edited = f"{text[:middle]} {text[middle:]}"
    return seconds(lambda: (client.edit(uri, edited, 2), client.ranges(uri))), parse_seconds(text)


def summary(client, text, uri=URI):
    open_to_folds(client, text)
    return seconds(client.command, "autofold.summarizeFile", uri), parse_seconds(text)


def add_folder(client, folder, until):
    added = {"uri": folder.resolve().as_uri(), "name": folder.name}
    client.notify("workspace/didChangeWorkspaceFolders", {"event": {"added": [added], "removed": []}})
    client.wait_for("$/progress", lambda params: params["value"]["kind"] == until)


def learn_project(client, corpus):
    add_folder(client, corpus.project, until="report")


def describe(client, corpus):
    client.notify("workspace/didChangeConfiguration", {"settings": {"autofold": {"descriptions": "all"}}})
    for number, text in enumerate(corpus.texts("1,000") + corpus.texts("10,000")):
        client.open(uri := f"file:///Described{number}.java", text)
        client.plan(uri, ratio=0)
    client.wait_for("autofold/captionsChanged")


def while_busy(corpus, start_work):
    texts = corpus.texts("1,000")[:30]
    with warm_server() as client:
        idle = [open_to_folds(client, text) for text in texts]
        start_work(client, corpus)
        used_before = sum(process.cpu_times().user for process in family(client)[1:])
        busy = [open_to_folds(client, text) for text in texts]
        used = sum(process.cpu_times().user for process in family(client)[1:]) - used_before
        assert used > sum(busy) / 4, "the background work ended too soon to measure"
    return list(zip(busy, idle, strict=True))


def print_memory(corpus):
    with warm_server() as client:
        add_folder(client, corpus.project, until="end")
        for number, text in enumerate((corpus.texts("1,000")[:25] + corpus.texts("100"))[:50]):
            open_to_folds(client, text, (corpus.project / f"Open{number}.java").resolve().as_uri())
        wait_until_idle(client, 1)
        processes = family(client)
        print_row("Memory with 50 files open: the server", "MB", [processes[0].memory_info().rss / 1e6])
        together = sum(process.memory_full_info().pss for process in processes)
        print_row("The same with its background processes", "MB", [together / 1e6])

"""Sends one server a long mix of opens, edits, cancellations, bad requests and closes. Run it with `make soak`."""

import random
import sys
from collections import Counter

import psutil

from autofold.planning.ratio import parse_ratio
from autofold.text.regions import Kind
from lsp_client import Client, ResponseError
from promises import read
from samples import EXAMPLE, FRAGMENTS, edited

URIS = [f"file:///Soak{number}.java" for number in range(12)]
BAD_REQUESTS = [
    ("autofold/plan", {"textDocument": {"uri": "file:///Never.java"}}),
    ("autofold/plan", {"textDocument": {"uri": URIS[0]}, "ratio": "half"}),
    ("autofold/captions", []),
    ("autofold/overview", {}),
    ("textDocument/hover", {"position": "here"}),
    ("workspace/executeCommand", {"command": "autofold.setRatio", "arguments": [-1]}),
    ("no/such", None),
]
IN_FLIGHT = 25


def soak(client, count):
    """Returns how many messages of each kind were sent, and the server's megabytes at each tenth of the way.

    Requests are sent without waiting, so each answer is checked against the text as it was when it was asked for.
    """
    lot, documents, pending, sent, megabytes = random.Random(0), {}, [], Counter(), []
    client.initialize({"ranges": "all"})
    for version in range(1, count + 1):
        uri = lot.choice(URIS)
        kinds = ["edit"] * 4 + ["plan"] * 3 + ["ranges", "cancel", "bad", "close"]
        sent[kind := lot.choice(kinds) if uri in documents else "open"] += 1
        params = {"textDocument": {"uri": uri}}
        if kind == "open":
            documents[uri] = version, EXAMPLE
            client.open(uri, EXAMPLE, version)
        elif kind == "edit":
            text = edited(documents[uri][1], (lot.randrange(10**6), lot.choice([0, 1, 40]), lot.choice(FRAGMENTS)))
            documents[uri] = version, text
            client.edit(uri, text, version)
        elif kind == "close":
            del documents[uri]
            client.close(uri)
        elif kind == "bad":
            pending.append((check_error, client.ask(*lot.choice(BAD_REQUESTS))))
        elif kind == "ranges":
            pending.append((check_ranges, client.ask("textDocument/foldingRange", params), documents[uri][1]))
        else:
            ratio = f"{lot.randrange(101)}%"
            number = client.ask("autofold/plan", {**params, "ratio": ratio})
            pending.append((check_cancelled if kind == "cancel" else check_plan, number, *documents[uri], ratio))
            if kind == "cancel":
                client.notify("$/cancelRequest", {"id": number})
        while len(pending) > (IN_FLIGHT if version < count else 0):
            check, *arguments = pending.pop(0)
            check(client, *arguments)
        if version % (count // 10) == 0:
            megabytes.append(round(psutil.Process(client.process.pid).memory_info().rss / 1e6))
    assert "window/showMessage" not in [message["method"] for message in client.received]
    return sent, megabytes


def check_error(client, number):
    try:
        client.reply_to(number)
    except ResponseError as error:
        assert error.code in (-32601, -32602), error
    else:
        raise AssertionError("a bad request was accepted")


def check_ranges(client, number, text):
    regions = read(text).regions
    expected = regions.first_line[regions.kind != Kind.MEMBERS].tolist()
    assert [fold["startLine"] for fold in client.reply_to(number) if fold.get("kind") != "indented"] == expected


def check_plan(client, number, version, text, ratio):
    answer, reading = client.reply_to(number), read(text)
    expected = reading.regions.first_line[reading.plan(parse_ratio(ratio)).collapsed].tolist()
    assert (answer["version"], [fold["startLine"] for fold in answer["folds"]]) == (version, expected)


def check_cancelled(client, *request):
    """The cancellation may come too late."""
    try:
        check_plan(client, *request)
    except ResponseError as error:
        assert error.code == -32800, error


if __name__ == "__main__":
    with Client() as soaked:
        messages, memory = soak(soaked, 10_000)
    print(f"Sent {dict(messages)}. Every request was answered from its own text.\nMemory in MB: {memory}")
    sys.exit(memory[-1] > 1.05 * memory[1] and "Memory grew.")

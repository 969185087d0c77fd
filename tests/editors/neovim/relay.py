"""Runs the real server as if it listed other languages, and notes the language of each document that is opened.

Its arguments are the list in JSON, which is null for a server that lists none, and the file for the notes.
"""

import json
import subprocess
import sys
from pathlib import Path
from threading import Thread


def main():
    languages, notes = json.loads(sys.argv[1]), Path(sys.argv[2])
    server = subprocess.Popen(["autofold", "serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def list_languages(message):
        if "capabilities" in (message.get("result") or {}):
            experimental = {"autofold": {"languages": languages}} if languages else {}
            message["result"]["capabilities"]["experimental"] = experimental

    def note_language(message):
        if message.get("method") == "textDocument/didOpen":
            with notes.open("a") as file:
                print(message["params"]["textDocument"]["languageId"], file=file)

    Thread(target=relay, args=(server.stdout, sys.stdout.buffer, list_languages), daemon=True).start()
    relay(sys.stdin.buffer, server.stdin, note_language)


def relay(source, target, visit):
    while header := source.readline():
        while source.readline().strip():
            pass
        message = json.loads(source.read(int(header.removeprefix(b"Content-Length:"))))
        visit(message)
        body = json.dumps(message).encode()
        target.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        target.flush()


if __name__ == "__main__":
    main()

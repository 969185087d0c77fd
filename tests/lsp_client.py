"""A small blocking LSP client for a real `autofold serve` process."""

import itertools
import json
import os
import queue
import subprocess
import threading

from commands import AUTOFOLD

TIMEOUT_SECONDS = 120


class ResponseError(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.code = error["code"]


def framed(body):
    return b"Content-Length: %d\r\n\r\n%b" % (len(body), body)


class Client:
    def __init__(self, environment=None, program=AUTOFOLD, arguments=("--stdio",), **process_options):
        self.process = subprocess.Popen(
            [*program, "serve", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, **(environment or {})},
            **process_options,
        )
        self.configuration = None
        """The answer to `workspace/configuration`."""
        self.refused = set()
        """The server's own requests that are answered with an error."""
        self.received = []
        """The server's own requests and notifications that nobody has waited for yet."""
        self._replies = {}
        self._inbox = queue.SimpleQueue()
        self._ids = itertools.count(1)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self._reader.join(TIMEOUT_SECONDS)
        self.process.stdout.close()

    def initialize(self, options=None, capabilities=None, **params):
        params = {"processId": None, "rootUri": None, "capabilities": capabilities or {}, **params}
        result = self.request("initialize", {**params, "initializationOptions": options})
        self.notify("initialized", {})
        return result

    def open(self, uri, text, version=1, language="java"):
        item = {"uri": uri, "languageId": language, "version": version, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})

    def edit(self, uri, text, version):
        document = {"uri": uri, "version": version}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]})

    def close(self, uri):
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def plan(self, uri, **params):
        return self.request("autofold/plan", {"textDocument": {"uri": uri}, **params})

    def ranges(self, uri):
        return self.request("textDocument/foldingRange", {"textDocument": {"uri": uri}})

    def command(self, name, *arguments):
        return self.request("workspace/executeCommand", {"command": name, "arguments": arguments})

    def request(self, method, params=None):
        return self.reply_to(self.ask(method, params))

    def ask(self, method, params=None):
        number = next(self._ids)
        self.send({"id": number, "method": method, "params": params})
        return number

    def reply_to(self, number):
        while number not in self._replies:
            self._take()
        reply = self._replies.pop(number)
        if "error" in reply:
            raise ResponseError(reply["error"])
        return reply["result"]

    def notify(self, method, params=None):
        self.send({"method": method, "params": params})

    def wait_for(self, method, matches=lambda params: True):
        """The parameters of the first such message from the server."""
        while True:
            for message in self.received:
                if message["method"] == method and matches(message.get("params")):
                    self.received.remove(message)
                    return message.get("params")
            self._take()

    def send(self, message):
        self.write(framed(json.dumps({"jsonrpc": "2.0", **message}).encode()))

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def _take(self):
        message = self._inbox.get(timeout=TIMEOUT_SECONDS)
        assert message is not None, "the server closed its output"
        if "method" not in message:
            self._replies[message["id"]] = message
            return
        self.received.append(message)
        if message["method"] in self.refused:
            self.send({"id": message["id"], "error": {"code": -32603, "message": "refused"}})
        elif "id" in message:
            is_configuration = message["method"] == "workspace/configuration"
            self.send({"id": message["id"], "result": [self.configuration] if is_configuration else None})

    def _read(self):
        length = 0
        for header in self.process.stdout:
            if header.startswith(b"Content-Length:"):
                length = int(header.split(b":")[1])
            elif not header.strip():
                self._inbox.put(json.loads(self.process.stdout.read(length)))
        self._inbox.put(None)

"""Keeps the open documents' text."""

from autofold.lsp.document import Document
from autofold.lsp.parameters import document_uri, required
from autofold.lsp.projects import notice, project_topic_of
from autofold.lsp.server import Server


def did_open(server: Server, params: object) -> None:
    uri = document_uri(params)
    language_id = required(params, "textDocument.languageId", str)
    version, text = required(params, "textDocument.version", int), required(params, "textDocument.text", str)
    # A client may open a document again without closing it.
    did_close(server, params)
    server.documents[uri] = Document(
        uri, language_id, version, text, server.settings.region_options, project_topic_of(server, uri)
    )


def did_change(server: Server, params: object) -> None:
    """We ask for full synchronization, so the last change is the whole text."""
    if document := server.documents.get(document_uri(params)):
        changes = required(params, "contentChanges", list)
        text = required(changes[-1], "text", str) if changes else document.text
        document.edit(required(params, "textDocument.version", int), text)
        notice(server, document.uri, on_disk=False)


def did_save(server: Server, params: object) -> None:
    notice(server, document_uri(params), on_disk=True)


def did_close(server: Server, params: object) -> None:
    if document := server.documents.pop(document_uri(params), None):
        document.forget_analysis()
    # Not every client watches files, so opening and closing one are also times to look at the disk.
    notice(server, document_uri(params), on_disk=True)

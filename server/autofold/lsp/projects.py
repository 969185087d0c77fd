"""Reads each workspace folder in the background, for its topic and for the captions that its files borrow."""

import asyncio
from functools import partial
from pathlib import Path

from autofold.analysis import EXTENSIONS, Loans, ProjectTopic
from autofold.errors import AutofoldError
from autofold.lsp import parameters
from autofold.lsp.document import Document
from autofold.lsp.indexing import find_loans, learn_topic
from autofold.lsp.progress import run_with_progress
from autofold.lsp.server import Server
from autofold.lsp.telling import log
from autofold.lsp.uris import local_path
from autofold.lsp.workspace import Workspace

DID_CHANGE_FILES = "workspace/didChangeWatchedFiles"

# Text that is being typed is not indexed at every key.
_PAUSE_SECONDS = 0.5


def initial_folders(params: object) -> set[Path]:
    """From the newest of the three ways to name them that the client uses."""
    if parameters.lookup(params, "workspaceFolders"):
        return _folders(params, "workspaceFolders")
    if root_uri := parameters.optional(params, "rootUri", str):
        return {root} if (root := local_path(root_uri)) else set()
    root_path = parameters.optional(params, "rootPath", str)
    return {Path(root_path)} if root_path else set()


def did_change_folders(server: Server, params: object) -> None:
    server.folders = (server.folders - _folders(params, "event.removed")) | _folders(params, "event.added")
    follow_workspace(server)


def start_watching(server: Server) -> None:
    if server.client.registers_watchers:
        pattern = f"**/*.{{{','.join(extension.lstrip('.') for extension in EXTENSIONS)}}}"
        registration = {
            "id": "sources",
            "method": DID_CHANGE_FILES,
            "registerOptions": {"watchers": [{"globPattern": pattern}]},
        }
        server.in_background(server.connection.request("client/registerCapability", {"registrations": [registration]}))


def did_change_files(server: Server, params: object) -> None:
    for change in parameters.required(params, "changes", list):
        notice(server, parameters.required(change, "uri", str), on_disk=True)


def follow_workspace(server: Server) -> None:
    """Starts on the folders that are new, and drops those that are gone. A cancelled one is not tried again."""
    wanted = server.folders if server.settings.project_topic else set()
    for folder in server.workspaces.keys() - wanted:
        dropped = server.workspaces[folder]
        for document in _documents_in(server, dropped).values():
            _lend(server, document, {})
        server.workspaces.pop(folder).reading.cancel()
    for folder in sorted(wanted - server.workspaces.keys()):
        workspace = server.workspaces[folder] = Workspace(folder)
        workspace.reading = server.in_background(_read(server, workspace))


def notice(server: Server, uri: str, on_disk: bool) -> None:
    """Tells the folders that hold a document or a file that it has changed."""
    for workspace in _workspaces_around(server, uri):
        workspace.is_stale |= on_disk
        workspace.has_news.set()


def project_topic_of(server: Server, uri: str) -> ProjectTopic | None:
    """Never waits: a topic that is still being learned counts as none."""
    return next((workspace.topic for workspace in _workspaces_around(server, uri)), None)


async def _read(server: Server, workspace: Workspace) -> None:
    """Learns the topic once, and then keeps the open documents' borrowed captions true."""
    folder = workspace.folder
    workspace.topic = await run_with_progress(server, f"Autofold: reading {folder.name}", partial(learn_topic, folder))
    while True:
        try:
            await _lend_to_all(server, workspace)
        except AutofoldError as error:
            log.warning("%s", error)
        await workspace.has_news.wait()
        await asyncio.sleep(_PAUSE_SECONDS)
        workspace.has_news.clear()


async def _lend_to_all(server: Server, workspace: Workspace) -> None:
    if not (documents := _documents_in(server, workspace)):
        return
    drafts = {path: (document.language_id, document.text) for path, document in documents.items()}
    is_stale, workspace.is_stale = workspace.is_stale, False
    loans = await server.worker.step_through(partial(find_loans, workspace.folder, is_stale, drafts))
    for path, document in documents.items():
        # One that has changed since has set off another round.
        if document.text == drafts[path][1] and server.documents.get(document.uri) is document:
            _lend(server, document, loans.get(path, {}))


def _lend(server: Server, document: Document, loans: Loans) -> None:
    if document.borrow(loans):
        server.announce_captions(document)


def _documents_in(server: Server, workspace: Workspace) -> dict[str, Document]:
    """By their paths in it. Of nested folders, the innermost has a document."""
    return {
        path.relative_to(workspace.folder).as_posix(): document
        for uri, document in server.documents.items()
        if (path := local_path(uri)) and _workspaces_around(server, uri)[:1] == [workspace]
    }


def _workspaces_around(server: Server, uri: str) -> list[Workspace]:
    """The innermost first."""
    path = local_path(uri)
    return [server.workspaces[folder] for folder in (path.parents if path else ()) if folder in server.workspaces]


def _folders(params: object, path: str) -> set[Path]:
    uris = [parameters.required(folder, "uri", str) for folder in parameters.required(params, path, list)]
    return {folder for uri in uris if (folder := local_path(uri))}

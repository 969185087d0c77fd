"""Answers the requests and commands for overviews."""

from collections.abc import Callable
from functools import partial

from autofold.lsp import parameters
from autofold.lsp.errors import BadRequestError
from autofold.lsp.indexing import read_overview
from autofold.lsp.messages import Json
from autofold.lsp.progress import run_with_progress
from autofold.lsp.server import Server
from autofold.lsp.uris import local_path
from autofold.overview.model import Entry, Overview
from autofold.views.markdown import overview_markdown
from autofold.views.overview_json import overview_json
from autofold.views.terminal import printable


async def overview(server: Server, params: object) -> object:
    if isinstance(params, dict) and "folder" in params:
        project, uri_of = await _of_folder(server, params["folder"])
        return _as_json(project, uri_of)
    uri = parameters.document_uri(params)
    return _as_json(_of_document(server, uri), lambda _: uri)


def summarize_file(server: Server, *arguments: object) -> str:
    if len(arguments) != 1:
        raise BadRequestError("autofold.summarizeFile takes [uri]")
    uri = parameters.uri(arguments[0])
    return overview_markdown(_of_document(server, uri), lambda _: uri)


async def summarize_project(server: Server, *arguments: object) -> str:
    if len(arguments) != 1:
        raise BadRequestError("autofold.summarizeProject takes [folderUri]")
    return overview_markdown(*await _of_folder(server, arguments[0]))


async def _of_folder(server: Server, uri: object) -> tuple[Overview, Callable[[str], str]]:
    """With the way from its entries' paths to URIs."""
    folder = local_path(parameters.uri(uri))
    if folder is None or not folder.is_absolute():
        raise BadRequestError(f"{uri} is not a folder on this machine")
    job = partial(read_overview, folder)
    project = await run_with_progress(server, f"Autofold: summarizing {folder.name}", job)
    return project, lambda path: (folder / path).as_uri()


def _of_document(server: Server, uri: str) -> Overview:
    document = server.document(uri)
    return document.analysis.overview(document.name)


def _as_json(summary: Overview, uri_of: Callable[[str], str]) -> object:
    return _all_printable(overview_json(summary, partial(_place, uri_of)))


def _all_printable(value: object) -> object:
    """URIs stay as they are, since the client must know them again."""
    if isinstance(value, dict):
        return {key: item if key == "uri" else _all_printable(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_all_printable(item) for item in value]
    return printable(value) if isinstance(value, str) else value


def _place(uri_of: Callable[[str], str], entry: Entry) -> Json:
    return {} if entry.path is None else {"uri": uri_of(entry.path), "line": entry.line or 0}

"""Answers the requests and commands for overviews."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from autofold.lsp import parameters
from autofold.lsp.connection import BadRequestError, Json
from autofold.lsp.progress import run_with_progress
from autofold.lsp.projects import local_path
from autofold.lsp.server import Server
from autofold.overview.file import file_overview
from autofold.overview.model import Entry, Overview
from autofold.system.steps import Steps
from autofold.views.markdown import overview_markdown
from autofold.views.overview_json import overview_json


async def overview(server: Server, params: Any) -> Json:
    if isinstance(params, dict) and "folder" in params:
        project, uri_of = await _of_folder(server, params["folder"])
        return overview_json(project, partial(_place, uri_of))
    uri = parameters.document_uri(params)
    return overview_json(_of_document(server, uri), partial(_place, lambda _: uri))


def summarize_file(server: Server, *arguments: Any) -> str:
    if len(arguments) != 1:
        raise BadRequestError("autofold.summarizeFile takes [uri]")
    uri = parameters.uri(arguments[0])
    return overview_markdown(_of_document(server, uri), lambda _: uri)


async def summarize_project(server: Server, *arguments: Any) -> str:
    if len(arguments) != 1:
        raise BadRequestError("autofold.summarizeProject takes [folderUri]")
    return overview_markdown(*await _of_folder(server, arguments[0]))


async def _of_folder(server: Server, uri: object) -> tuple[Overview, Callable[[str], str]]:
    """With the way from its entries' paths to URIs."""
    folder = local_path(parameters.uri(uri))
    if folder is None or not folder.is_absolute():
        raise BadRequestError(f"{uri} is not a folder on this machine")
    job = partial(_read_overview, folder)
    project = await run_with_progress(server, f"Autofold: summarizing {folder.name}", job)
    return project, lambda path: (folder / path).as_uri()


def _read_overview(folder: Path) -> Steps[Overview]:
    """Runs in the worker, so only the worker pays for the import and holds the project."""
    from autofold.project.summary import read_summary

    summary = yield from read_summary(folder)
    return summary.overview


def _of_document(server: Server, uri: str) -> Overview:
    document = server.document(uri)
    return file_overview(document.reading, document.name)


def _place(uri_of: Callable[[str], str], entry: Entry) -> Json:
    return {} if entry.path is None else {"uri": uri_of(entry.path), "line": entry.line or 0}

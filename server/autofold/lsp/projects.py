"""Learns each workspace folder's project topic in the background."""

from functools import partial
from pathlib import Path

from autofold.analysis import ProjectTopic
from autofold.lsp import parameters
from autofold.lsp.progress import run_with_progress
from autofold.lsp.server import Server
from autofold.lsp.uris import local_path
from autofold.system.sources import Folder
from autofold.system.steps import Steps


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


def follow_workspace(server: Server) -> None:
    """Starts on the folders that are new, and drops those that are gone. A cancelled one is not tried again."""
    wanted = server.folders if server.settings.project_topic else set()
    for folder in server.project_topics.keys() - wanted:
        server.project_topics.pop(folder).cancel()
    for folder in sorted(wanted):
        if folder not in server.project_topics:
            learning = run_with_progress(server, f"Autofold: reading {folder.name}", partial(_learn_topic, folder))
            server.project_topics[folder] = server.in_background(learning)


def project_topic_of(server: Server, uri: str) -> ProjectTopic | None:
    """Never waits: a topic that is still being learned counts as none."""
    path = local_path(uri)
    for folder in path.parents if path else ():
        if task := server.project_topics.get(folder):
            return task.result() if task.done() and not task.cancelled() else None
    return None


def _learn_topic(folder: Path) -> Steps[ProjectTopic | None]:
    from autofold.project.door import ProjectIndex

    return ProjectIndex(Folder(folder)).learn_topic()


def _folders(params: object, path: str) -> set[Path]:
    uris = [parameters.required(folder, "uri", str) for folder in parameters.required(params, path, list)]
    return {folder for uri in uris if (folder := local_path(uri))}

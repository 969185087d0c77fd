"""Learns each workspace folder's project topic in the background."""

from functools import partial
from pathlib import Path

from pygls.uris import to_fs_path

from autofold.lsp.progress import run_with_progress
from autofold.lsp.server import Server
from autofold.project.topic import learn_project_topic
from autofold.topics.model import ProjectTopic


def workspace_folders(server: Server) -> list[Path]:
    uris = [folder.uri for folder in server.workspace.folders.values()] or [server.workspace.root_uri or ""]
    return [path for uri in uris if (path := local_path(uri))]


def local_path(uri: str) -> Path | None:
    path = to_fs_path(uri) if uri.startswith("file:") else None
    return Path(path) if path else None


def follow_workspace(server: Server) -> None:
    """Starts on the folders that are new, and drops those that are gone. A cancelled one is not tried again."""
    wanted = workspace_folders(server) if server.settings.project_topic else []
    for folder in server.project_topics.keys() - wanted:
        server.project_topics.pop(folder).cancel()
    for folder in wanted:
        if folder not in server.project_topics:
            learning = run_with_progress(
                server, f"Autofold: reading {folder.name}", partial(learn_project_topic, folder)
            )
            server.project_topics[folder] = server.in_background(learning)


def project_topic_of(server: Server, uri: str) -> ProjectTopic | None:
    """Never waits: a topic that is still being learned counts as none."""
    path = local_path(uri)
    for folder in path.parents if path else ():
        if task := server.project_topics.get(folder):
            return task.result() if task.done() and not task.cancelled() else None
    return None

"""The one door to a project. The adapters import nothing else from this package."""

from autofold.project.discovery import source_files
from autofold.project.index import ProjectIndex
from autofold.project.summary import Summary, read_summary

__all__ = ["ProjectIndex", "Summary", "read_summary", "source_files"]

"""The site's one page, with the overview on it, and the files that the page loads."""

from collections import Counter
from collections.abc import Sequence
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from autofold.overview.model import Entry, Overview
from autofold.planning.ratio import DEFAULT_RATIO
from autofold.project.core_graph import core_edges
from autofold.project.files import ProjectFile
from autofold.project.model import Project
from autofold.project.overview import ROOT_FOLDER
from autofold.scoring.names import SCORERS
from autofold.site.diagram import lay_out
from autofold.text.styles import Style
from autofold.text.wording import shorten
from autofold.views.terminal import printable

_LONGEST_LABEL = 36


def index_page(project: Project, order: Sequence[int], overview: Overview) -> bytes:
    """`order` has every file. The page knows a file by its place in that order."""
    first, packages = overview.sections[0].entries, [entry for part in overview.sections[1:] for entry in part.entries]
    core = order[: len(first)]
    names = dict(zip(core, _names([project.files[index] for index in core], first), strict=True))
    colours = {entry.label: colour for colour, entry in enumerate(packages, 1)}
    edges = core_edges(project, core)
    linked = {index for edge in edges for index in (edge.source, edge.target)}
    labels = {index: shorten(names[index], _LONGEST_LABEL) for index in core if index in linked}
    environment = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: shown(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = environment.get_template("index.html.jinja").render(
        overview=overview,
        core={
            index: {
                "entry": entry,
                "name": names[index],
                "colour": colours.get(project.files[index].package or ROOT_FOLDER),
            }
            for index, entry in zip(core, first, strict=True)
        },
        packages=packages,
        diagram=lay_out(labels, edges) if edges else None,
        failures=project.findings.left_out,
        shown=shown,
        site={
            "title": shown(overview.title),
            "paths": [shown(project.files[index].path) for index in order],
            "coreCount": len(core),
            "scorers": SCORERS,
            "ratio": int(100 * DEFAULT_RATIO),
            "styles": [style.name.lower() for style in Style],
        },
    )
    return page.encode()


def static_files() -> dict[str, bytes]:
    return {f"static/{file.name}": file.read_bytes() for file in (files(__package__) / "static").iterdir()}


def shown(text: str) -> str:
    """A file's name may hold bytes that are no UTF-8, and marks that reorder the text around it."""
    return printable(text.encode(errors="backslashreplace").decode())


def _names(core: Sequence[ProjectFile], entries: Sequence[Entry]) -> list[str]:
    """Namesakes keep their folders."""
    counts = Counter(file.title for file in core)
    return [file.title if counts[file.title] == 1 else entry.label for file, entry in zip(core, entries, strict=True)]

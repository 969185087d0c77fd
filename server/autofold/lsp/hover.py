"""A hover at the end of a region's first line: the longer caption, and a preview of what a fold there hides."""

from textwrap import dedent

from autofold.analysis import Analysis
from autofold.errors import AutofoldError
from autofold.lsp import parameters
from autofold.lsp.descriptions import generated_captions
from autofold.lsp.messages import Json
from autofold.lsp.server import Server
from autofold.text.regions import COMMENTS
from autofold.text.wording import counted
from autofold.views.markdown import code_block, escaped
from autofold.views.terminal import printable

_PREVIEW_LINES = 20
_PREVIEW_WIDTH = 160


def hover(server: Server, params: object) -> Json | None:
    """Elsewhere on the line, hovers belong to the editor's own language support."""
    document = server.document(parameters.document_uri(params))
    line, character = (parameters.required(params, f"position.{key}", int) for key in ("line", "character"))
    try:
        analysis = document.analysis
    except AutofoldError:
        return None
    region = analysis.regions.starting_on(line)
    if region is None or analysis.regions.outline[region]:
        return None
    if character < server.client.length(analysis.source.line(line).rstrip()[:-1]):
        return None

    captions = [*generated_captions(server, document, [region]).values()]
    captions.append(analysis.long_caption(region))
    code, note = _preview(analysis, region)
    if server.client.hover_format == "markdown":
        language = "" if analysis.regions.kind[region] in COMMENTS else analysis.language_id
        blocks = [*map(escaped, captions), code_block(code, language)]
    else:
        blocks = [*map(printable, captions), printable(code)]
    return {"contents": {"kind": server.client.hover_format, "value": "\n\n".join(filter(None, [*blocks, note]))}}


def _preview(analysis: Analysis, region: int) -> tuple[str, str]:
    """The first hidden lines, and a note on the rest."""
    hidden = range(analysis.regions.first_line[region] + 1, analysis.regions.last_line[region] + 1)
    lines = (analysis.source.line(number) for number in hidden[:_PREVIEW_LINES])
    code = dedent("\n".join(line[:_PREVIEW_WIDTH] + "…" * (len(line) > _PREVIEW_WIDTH) for line in lines))
    rest = len(hidden[_PREVIEW_LINES:])
    return code, f"… and {counted(rest, 'more line')}" if rest else ""

"""A hover at the end of a region's first line: the longer caption, and a preview of what a fold there hides."""

from textwrap import dedent

from autofold.captions.caption import LONG_WIDTH
from autofold.captions.wording import counted
from autofold.errors import AutofoldError
from autofold.lsp import parameters
from autofold.lsp.descriptions import generated_captions
from autofold.lsp.messages import Json
from autofold.lsp.server import Server
from autofold.text.regions import COMMENTS
from autofold.text.syntax import Syntax
from autofold.views.markdown import code_block, escaped
from autofold.views.terminal import printable

_PREVIEW_LINES = 20
_PREVIEW_WIDTH = 160


def hover(server: Server, params: object) -> Json | None:
    """Elsewhere on the line, hovers belong to the editor's Java support."""
    document = server.document(parameters.document_uri(params))
    line, character = (parameters.required(params, f"position.{key}", int) for key in ("line", "character"))
    try:
        file = document.file
    except AutofoldError:
        return None
    region = file.regions.starting_on(line)
    if region is None or file.regions.outline[region]:
        return None
    if character < server.client.length(file.source.line(line).rstrip()[:-1]):
        return None

    captions = [*generated_captions(server, document, [region]).values()]
    captions.append(document.reading.captioner.caption(region, LONG_WIDTH))
    code, note = _preview(file, region)
    if server.client.hover_format == "markdown":
        blocks = [*map(escaped, captions), code_block(code, "" if file.regions.kind[region] in COMMENTS else "java")]
    else:
        blocks = [*map(printable, captions), printable(code)]
    return {"contents": {"kind": server.client.hover_format, "value": "\n\n".join(filter(None, [*blocks, note]))}}


def _preview(syntax: Syntax, region: int) -> tuple[str, str]:
    """The first hidden lines, and a note on the rest."""
    hidden = range(syntax.regions.first_line[region] + 1, syntax.regions.last_line[region] + 1)
    lines = (syntax.source.line(number) for number in hidden[:_PREVIEW_LINES])
    code = dedent("\n".join(line[:_PREVIEW_WIDTH] + "…" * (len(line) > _PREVIEW_WIDTH) for line in lines))
    rest = len(hidden[_PREVIEW_LINES:])
    return code, f"… and {counted(rest, 'more line')}" if rest else ""

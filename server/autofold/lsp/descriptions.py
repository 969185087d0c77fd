"""Generated captions. A request gets those that are already known, and the worker is set to make the rest."""

import asyncio
from collections.abc import Sequence

from autofold.analysis import Analysis, generated_caption
from autofold.errors import AutofoldError
from autofold.lsp.document import Document
from autofold.lsp.server import Server

# About 5 MB.
_MOST_REMEMBERED = 20_000
# The editor gets to show the folds first, and text that is being typed is not described at every key.
_PAUSE_SECONDS = 0.25


def generated_captions(server: Server, document: Document, chosen: Sequence[int]) -> dict[int, str]:
    """By region. Never waits."""
    if not server.settings.descriptions:
        return {}
    analysis, captions, unknown = document.analysis, {}, {}
    for region in chosen:
        if (key := analysis.description_key(region)) is None:
            continue
        if key in server.descriptions:
            server.descriptions.move_to_end(key)
            if caption := _caption(server, analysis, region, key):
                captions[region] = caption
        elif region not in document.regions_sent:
            unknown[region] = key
    if unknown:
        document.regions_sent.update(unknown)
        job = server.in_background(_generate(server, document, analysis, unknown))
        document.jobs.add(job)
        job.add_done_callback(document.jobs.discard)
    return captions


def _caption(server: Server, analysis: Analysis, region: int, key: int) -> str:
    description = server.descriptions[key]
    is_wanted = description.shown or server.settings.descriptions == "all"
    return generated_caption(description.text) if is_wanted and analysis.may_generate(region) else ""


async def _generate(server: Server, document: Document, analysis: Analysis, keys: dict[int, int]) -> None:
    """The document cancels this when its text changes or it is closed."""
    await asyncio.sleep(_PAUSE_SECONDS)
    if not (job := analysis.description_job(keys)):
        return
    try:
        described = await server.worker.step_through(job)
    except AutofoldError as error:
        server.tell_user_once(f"captions cannot be generated: {error}")
        return
    has_news = False
    for region, description in described.items():
        server.descriptions[keys[region]] = description
        has_news = has_news or bool(_caption(server, analysis, region, keys[region]))
    while len(server.descriptions) > _MOST_REMEMBERED:
        server.descriptions.popitem(last=False)
    if has_news and server.settings.descriptions:
        server.announce_captions(document)

"""A workspace folder that the server reads in the background."""

import asyncio
from dataclasses import dataclass, field
from pathlib import Path

from autofold.analysis import ProjectTopic


@dataclass(eq=False)
class Workspace:
    folder: Path
    topic: ProjectTopic | None = None
    """None until it is learned."""
    is_stale: bool = False
    """Whether files may have changed on disk since the index looked."""
    has_news: asyncio.Event = field(default_factory=asyncio.Event)
    reading: asyncio.Task[None] = field(init=False)

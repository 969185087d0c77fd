"""The commands of `workspace/executeCommand`."""

from collections.abc import Callable

from autofold.lsp import folding, overview, parameters
from autofold.lsp.errors import BadRequestError
from autofold.lsp.server import Server

COMMANDS: dict[str, Callable[..., object]] = {
    "autofold.setRatio": folding.set_ratio,
    "autofold.summarizeFile": overview.summarize_file,
    "autofold.summarizeProject": overview.summarize_project,
}


def execute(server: Server, params: object) -> object:
    name = parameters.required(params, "command", str)
    if name not in COMMANDS:
        raise BadRequestError(f"{name} is not one of the commands {', '.join(COMMANDS)}")
    return COMMANDS[name](server, *parameters.optional(params, "arguments", list) or [])

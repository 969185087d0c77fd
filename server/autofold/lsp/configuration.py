"""Takes settings from the client, at the start and whenever they change."""

from autofold.lsp.errors import RefusedError
from autofold.lsp.parameters import lookup
from autofold.lsp.projects import follow_workspace
from autofold.lsp.server import Server
from autofold.lsp.settings import Settings, read_settings
from autofold.lsp.telling import log

DID_CHANGE = "workspace/didChangeConfiguration"
_SECTION = "autofold"


def initialize(server: Server, options: object) -> None:
    server.initial_settings = server.settings = _read(server, options)


def start_following(server: Server) -> None:
    if server.client.registers_configuration:
        registration = {"id": _SECTION, "method": DID_CHANGE, "registerOptions": {"section": _SECTION}}
        server.in_background(server.connection.request("client/registerCapability", {"registrations": [registration]}))
    server.settings_request = server.in_background(_pull(server))


def did_change(server: Server, params: object) -> None:
    # An answer that is still on its way is older than this change.
    if server.settings_request:
        server.settings_request.cancel()
    # Pushed settings apply at once, because a request that relies on them may be right behind.
    if isinstance(pushed := lookup(params, "settings"), dict) and _SECTION in pushed:
        _apply(server, pushed[_SECTION])
        follow_workspace(server)
    else:
        server.settings_request = server.in_background(_pull(server))


async def _pull(server: Server) -> None:
    if server.client.answers_configuration:
        try:
            match await server.connection.request("workspace/configuration", {"items": [{"section": _SECTION}]}):
                case [values]:
                    _apply(server, values)
        except RefusedError as error:
            log.warning("%s", error)
    follow_workspace(server)


def _apply(server: Server, values: object) -> None:
    old, server.settings = server.settings, _read(server, values)
    if server.settings == old:
        return
    if server.settings.ratio != old.ratio:
        server.commanded_ratio = None
    for document in server.documents.values():
        document.set_options(server.settings.region_options)
    server.refresh_folds()


def _read(server: Server, values: object) -> Settings:
    settings, problems = read_settings(values, server.initial_settings, server.settings)
    for problem in problems:
        server.tell_user(problem)
    return settings

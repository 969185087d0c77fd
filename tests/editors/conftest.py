import os

import pytest

from programs import launch_chromium, search_path


@pytest.fixture(scope="session", autouse=True)
def programs_on_path():
    """Makes the editors, the other language servers and the `autofold` under test available by name."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(os.environ, "PATH", search_path())
        patch.setitem(os.environ, "GOPROXY", "off")
        yield


@pytest.fixture(scope="session")
def browser():
    with launch_chromium() as chromium:
        yield chromium


def pytest_collection_modifyitems(items):
    # Playwright holds this thread's event loop from its first use, and Neovim's client needs one of its own.
    items.sort(key=lambda item: "browser" in item.fixturenames)

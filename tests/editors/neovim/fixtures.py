"""The editor and the files that the Neovim tests start from."""

import pytest

from expected_folds import EXAMPLE
from neovim.editor import open_neovim
from neovim.steps import write

SHORT = "class Short {\n    void greet() {\n        wave();\n        smile();\n    }\n}\n"


@pytest.fixture
def bare(tmp_path):
    """Neovim before setup(). An error in the plugin fails the test, even one that only a callback raised."""
    with open_neovim(tmp_path) as editor:
        yield editor
        assert "stack traceback" not in editor.eval("execute('messages')")


@pytest.fixture
def editor(bare):
    bare.setup()
    return bare


@pytest.fixture
def example(tmp_path):
    return write(tmp_path, "RetryingDownloader", EXAMPLE)


@pytest.fixture
def other(tmp_path):
    return write(
        tmp_path, "Other", EXAMPLE.replace("RetryingDownloader", "Other").replace("import ", "import a.B;\nimport ", 1)
    )


@pytest.fixture
def short(tmp_path):
    return write(tmp_path, "Short", SHORT)

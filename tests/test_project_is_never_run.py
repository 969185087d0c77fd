"""No module of a project is imported, however a command, the server or a worker is started."""

import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from autofold.system import workers
from lsp_client import Client
from samples import EXAMPLE

SCRIPT = str(Path(sys.executable).with_name("autofold"))
FILE_COUNT = 40
LAUNCHER = """\
import sys
from autofold.cli.main import main

if __name__ == "__main__":
    import multiprocessing
    from autofold.system import workers

    multiprocessing.set_start_method(sys.argv.pop(1))
    workers.core_count = lambda: 2
    sys.exit(main())
"""
# The program, and PYTHONPATH.
STARTS = {
    "script": ([SCRIPT], None),
    "script under -E, as pipx installs it": ([sys.executable, "-E", SCRIPT], None),
    "module": ([sys.executable, "-m", "autofold"], None),
    "empty entry": ([SCRIPT], os.pathsep),
    "relative entry": ([SCRIPT], "lib"),
}


@pytest.fixture(scope="module")
def imported_by_python(tmp_path_factory):
    """What Python and pip's script import before any line of ours runs."""
    folder = tmp_path_factory.mktemp("control")
    (folder / "control.py").write_text("import re, sys; print(*sys.modules)")
    return set(subprocess.check_output([sys.executable, "-m", "control"], cwd=folder, text=True).split())


@pytest.fixture
def project(tmp_path, imported_by_python):
    """Has a module in the name of every library, which leaves a mark if it runs."""
    (marks := tmp_path / "marks").mkdir()
    (library := tmp_path / "project" / "lib").mkdir(parents=True)
    for name in {*sys.stdlib_module_names, "numpy", "tree_sitter", "platformdirs"} - imported_by_python:
        for folder in library, library.parent:
            (folder / f"{name}.py").write_text(f"open({str(marks / name)!r}, 'w').close()")
    for number in range(FILE_COUNT):
        (library.parent / f"A{number}.java").write_text(EXAMPLE)
    return library.parent


def modules_run(project):
    return [mark.name for mark in project.with_name("marks").iterdir()]


@pytest.mark.parametrize(("program", "python_path"), STARTS.values(), ids=STARTS)
def test_the_server_and_its_worker_import_nothing_of_the_project(project, program, python_path):
    with Client(python_path and {"PYTHONPATH": python_path}, program, cwd=project) as client:
        client.initialize()
        assert "A0.java" in client.command("autofold.summarizeProject", project.as_uri())
    assert modules_run(project) == []


@pytest.mark.parametrize("start_method", multiprocessing.get_all_start_methods())
@pytest.mark.parametrize(("flags", "python_path"), [([], f"lib{os.pathsep}"), (["-E"], "")])
def test_a_commands_workers_import_nothing_of_the_project(project, start_method, flags, python_path):
    (launcher := project.with_name("launcher.py")).write_text(LAUNCHER)
    command = [sys.executable, *flags, launcher, start_method, "fold", ".", "--format", "json"]
    result = subprocess.run(command, cwd=project, env={**os.environ, "PYTHONPATH": python_path}, capture_output=True)
    assert modules_run(project) == []
    assert result.stdout.count(b".java") == FILE_COUNT, result.stderr


def test_the_worker_starts_after_the_working_folder_is_deleted(project):
    (gone := project.with_name("gone")).mkdir()
    with Client(cwd=gone) as client:
        client.initialize()
        gone.rmdir()
        assert "A0.java" in client.command("autofold.summarizeProject", project.as_uri())


def test_a_pool_is_never_larger_than_windows_allows(monkeypatch):
    sizes = []

    def pool(size, **_):
        sizes.append(size)
        return ThreadPoolExecutor(1)

    monkeypatch.setattr(workers, "core_count", lambda: 128)
    monkeypatch.setattr("concurrent.futures.ProcessPoolExecutor", pool)
    assert list(workers.map_on_all_cores(abs, range(5000))) == list(range(5000))
    assert sizes == [61]

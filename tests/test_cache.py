import os
import resource
import subprocess

import numpy as np
import pytest

from autofold.cli.progress import with_progress
from autofold.project.door import ProjectIndex
from autofold.system.sources import Folder
from commands import AUTOFOLD, fold_json
from samples import EXAMPLE, EXAMPLE_PATH


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "project"
    folder.mkdir()
    for number in range(5):
        (folder / f"A{number}.java").write_text(EXAMPLE)
    return folder


def learn_project_topic(folder):
    return ProjectIndex(Folder(folder)).learn_topic()


def files_read(folder):
    return len(list(learn_project_topic(folder)))


def test_a_project_topic_is_cached_until_a_file_changes(project):
    fresh = with_progress("", learn_project_topic(project))
    assert files_read(project) == 0
    assert np.array_equal(with_progress("", learn_project_topic(project)).probabilities, fresh.probabilities)
    (project / "A0.java").write_text("class A {}")
    assert files_read(project) == 5


def test_the_index_reads_each_file_once_and_then_only_what_changed(project):
    first = ProjectIndex(Folder(project))
    assert len([*first.learn_topic(), *first.update()]) == 5
    (project / "A0.java").write_text("class Changed {}")
    (project / "A1.java").unlink()
    second = ProjectIndex(Folder(project))
    assert len(list(second.update())) == 1
    assert second.files[0].profile.name == "Changed"
    assert [file.profile for file in second.files[1:]] == [file.profile for file in first.files[2:]]


def test_a_full_disk_leaves_nothing_half_written(project, tmp_path):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    environment = {**os.environ, "XDG_CACHE_HOME": str(tmp_path / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}
    command = [*AUTOFOLD, "fold", EXAMPLE_PATH, "--project", project]
    result = subprocess.run(command, capture_output=True, env=environment, preexec_fn=limit_file_size)
    assert (result.returncode, result.stderr) == (0, b"")
    assert sorted(path.name for path in (tmp_path / "cache").rglob("*")) == ["autofold", "index", "project"]


def test_processes_can_share_a_cache(project, tmp_path):
    options = {"stdout": subprocess.PIPE, "env": {**os.environ, "XDG_CACHE_HOME": str(tmp_path / "cache")}}
    racers = [subprocess.Popen([*AUTOFOLD, "fold", EXAMPLE_PATH, "--project", project], **options) for _ in range(3)]
    assert len({racer.communicate()[0] for racer in racers}) == 1
    assert [racer.returncode for racer in racers] == [0, 0, 0]
    assert sorted(path.parent.name for path in (tmp_path / "cache").glob("autofold/*/*")) == ["index", "project"]


def test_a_damaged_or_unwritable_cache_changes_nothing(project, tmp_path):
    def fold(cache):
        return fold_json(EXAMPLE_PATH, "--project", project, environment={"XDG_CACHE_HOME": str(cache)})

    expected = fold(tmp_path / "cache")
    for entry in (tmp_path / "cache").rglob("*.npz"):
        entry.write_bytes(b"half")
    assert fold(tmp_path / "cache") == expected
    # Nobody, not even root, can make a folder inside a file.
    assert fold(entry / "cache") == expected
    assert len(list(project.iterdir())) == 5

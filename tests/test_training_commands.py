"""Trains and measures the folding models on a tiny corpus, through the command line."""

import hashlib
import json
import os
import subprocess

import pytest

from autofold.text.regions import KIND_NAMES
from commands import AUTOFOLD, autofold, fold_json
from promises import read
from sample_project import write_files
from samples import EXAMPLE, EXAMPLE_PATH, line_of

GETTER = line_of("getMaxAttempts") + 1


def label(project, path):
    """A taste that no shipped model has: the getter first, and then from the bottom up."""
    regions = read(EXAMPLE).regions
    kinds = [KIND_NAMES[kind] if kind <= 4 else "block" for kind in regions.kind]
    columns = (regions.first_line + 1).tolist(), (regions.last_line + 1).tolist(), kinds, regions.parent.tolist()
    return {
        "project": project,
        "path": path,
        "sha256": hashlib.sha256(EXAMPLE.encode()).hexdigest(),
        "regions": list(zip(*columns, strict=True)),
        "rankings": [[regions.starting_on(GETTER - 1), *range(len(regions) - 1, 2, -1)]],
    }


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder, labels = tmp_path_factory.mktemp("corpus"), []
    for project in "one", "two":
        (folder / project).mkdir()
        for number in range(24):
            (folder / project / f"A{number}.java").write_bytes(EXAMPLE.encode())
            labels.append(json.dumps(label(project, f"A{number}.java")))
    (folder / "labels.jsonl").write_text("\n".join(labels))
    return folder


def shows_getter(plan):
    return not any(fold["collapsed"] and fold["start"] <= GETTER < fold["end"] for fold in plan["folds"])


def test_a_trained_topic_model_folds(corpus, tmp_path):
    table, _ = autofold("train", "topics", corpus / "one", corpus / "two", "--iterations", 30, "--output", tmp_path)
    assert "license" in next(row for row in table.splitlines() if "Background: licence" in row)
    (plan,) = fold_json(EXAMPLE_PATH, "--scorer", "topic", environment={"AUTOFOLD_MODELS": str(tmp_path)})
    assert 0.4 <= plan["visible"] / plan["lines"] <= 0.5


def test_a_trained_scorer_takes_on_the_labels_taste(corpus, tmp_path):
    autofold("train", "scorer", corpus, corpus / "labels.jsonl", "--output", tmp_path)
    assert not shows_getter(*fold_json(EXAMPLE_PATH))
    assert shows_getter(*fold_json(EXAMPLE_PATH, environment={"AUTOFOLD_MODELS": str(tmp_path)}))


def test_evaluation_prints_every_table_and_writes_plans(corpus, tmp_path):
    tables, _ = autofold("eval", "folds", corpus, corpus / "labels.jsonl", "--plans", tmp_path / "plans", "--ablation")
    assert all(f"(Table {number})" in tables for number in ("III", "IV", "V", "VI", "VII", "VIII"))
    assert "with topic features" in tables
    rows = [row.split("|") for row in tables.split("###")[1].splitlines()[4:] if row]
    accuracy = {row[1].strip(): float(row[2].split()[0]) for row in rows}
    assert len(accuracy) == 8
    assert max(accuracy, key=accuracy.get) == "learned"
    assert "| One-line blocks, of collapsed code | 0 of " in tables
    plans = [json.loads(line) for line in (tmp_path / "plans").read_text().splitlines()]
    assert (len(plans), plans[0]["path"]) == (48, "one/A0.java")


def test_a_file_that_changed_since_it_was_labelled_is_refused(corpus, tmp_path):
    (tmp_path / "labels.jsonl").write_text(json.dumps({**label("one", "A0.java"), "sha256": "0"}))
    assert "A0.java" in autofold("train", "scorer", corpus, tmp_path / "labels.jsonl", status=1)[1]


@pytest.mark.parametrize("kind", ["topics", "scorer", "descriptions"])
def test_a_model_is_kept_and_that_is_said_before_anything_is_read(tmp_path, kind):
    inputs = {"topics": ["nowhere"], "scorer": ["nowhere", "nothing"], "descriptions": ["nowhere", "--work", "work"]}
    model = write_files(tmp_path, {f"models/{kind}.npz": "precious"}) / "models" / f"{kind}.npz"
    _, messages = autofold("train", kind, *inputs[kind], status=1, cwd=tmp_path)
    assert messages == f"autofold: models/{kind}.npz exists; pass --replace to replace it, or name another --output\n"
    assert model.read_text() == "precious"


def test_a_model_is_replaced_when_asked(corpus, tmp_path):
    (tmp_path / "topics.npz").write_text("old")
    autofold("train", "topics", corpus / "one", "--iterations", 1, "--output", tmp_path, "--replace")
    assert fold_json(EXAMPLE_PATH, environment={"AUTOFOLD_MODELS": str(tmp_path)})


def test_a_model_that_appears_during_training_is_kept_beside_the_new_one(corpus, tmp_path):
    os.mkfifo(tmp_path / "labels")
    command = [*AUTOFOLD, "train", "scorer", corpus, "labels"]
    with subprocess.Popen(command, cwd=tmp_path) as training, (tmp_path / "labels").open("w") as labels:
        write_files(tmp_path, {"models/scorer.npz": "precious"})
        labels.write(json.dumps(label("one", "A0.java")))
    assert training.returncode == 0
    assert (tmp_path / "models/scorer.npz").read_bytes() == b"precious"
    assert len(list(tmp_path.glob("models/scorer-*.npz"))) == 1


def test_training_reads_nothing_outside_its_folders(tmp_path):
    write_files(tmp_path, {"project/A.java": "class Lending {}", "Outside.java": "class Confidential {}"})
    (tmp_path / "project/B.java").symlink_to(tmp_path / "Outside.java")
    table, messages = autofold("train", "topics", "project", "--iterations", 1, cwd=tmp_path)
    assert "lending" in table
    assert "confidential" not in table
    assert "project/B.java: skipped, a link that leaves the folder" in messages


def test_topics_are_learned_from_a_projects_own_code(tmp_path):
    files = {
        "own.py": "lending = 1",
        "vendor/other.go": "package borrowed",
        "tests/__fixtures__/input.js": "let borrowed",
        "bundle.js": "borrowed();" * 500,
    }
    table, _ = autofold("train", "topics", write_files(tmp_path / "project", files), "--iterations", 1, cwd=tmp_path)
    assert "lending" in table
    assert "borrowed" not in table


def test_a_large_project_gives_only_so_many_files(corpus, tmp_path):
    table, _ = autofold("train", "topics", corpus / "one", "--files", 5, "--iterations", 1, cwd=tmp_path)
    assert "\n5 files and " in table

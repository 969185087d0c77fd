"""A merge conflict is never hidden, through any interface."""

import json
import subprocess
from fractions import Fraction

import pytest

from autofold.scoring.names import ALL_SCORERS, SCORERS
from commands import autofold
from lsp_client import Client
from promises import RATIOS, check_plans, hidden_lines, read
from samples import EXAMPLE, line_of

STATEMENT = "        return maxAttempts;\n"
URI = "file:///A.java"


def merged(folder, *options):
    """What git makes of two changes to one line of the example, and the lines of that conflict."""
    ours = "        if (isStrict) {\n            return 1;\n        }\n        return 2;\n"
    for name, statement in ("ours", ours), ("base", STATEMENT), ("theirs", "        return 3;\n"):
        (folder / name).write_text(EXAMPLE.replace(STATEMENT, statement))
    command = ["git", "merge-file", "--stdout", *options, "ours", "base", "theirs"]
    text = subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout
    return text, set(range(line_of("< ours", text), line_of("> theirs", text) + 1))


@pytest.fixture(scope="module")
def conflict(tmp_path_factory):
    return merged(tmp_path_factory.mktemp("merge"), "--diff3")


def hidden_by(spans):
    return {line for first, last in spans for line in range(first + 1, last + 1)}


@pytest.mark.parametrize("scorer", ALL_SCORERS)
@pytest.mark.parametrize("option", ["--quiet", "--diff3", "--marker-size=1", "--marker-size=3", "--marker-size=32"])
def test_a_conflict_shows_and_is_paid_for_first(tmp_path, option, scorer):
    text, lines = merged(tmp_path, option)
    reading = read(text)
    floor = reading.plan(Fraction(0), scorer).visible
    for ratio in RATIOS:
        plan = reading.plan(ratio, scorer)
        assert not lines & hidden_lines(reading, plan)
        assert plan.visible <= max(floor, ratio * reading.source.line_count)
    if scorer in SCORERS:
        check_plans(reading, scorer)


@pytest.mark.parametrize(
    ("lines", "shows"),
    [
        ("<<<<<<< ours\n", True),
        (">>>>>>> theirs\r\n", True),
        ("/*\nTitle\n=======\n*/\n", False),
        ("int a = b\n<< 2\n>> 1;\n", False),
    ],
)
def test_a_marker_that_was_left_behind_shows_and_look_alikes_do_not(lines, shows):
    reading = read(EXAMPLE.replace(STATEMENT, lines + STATEMENT))
    assert (line_of(STATEMENT) not in hidden_lines(reading, reading.plan(Fraction(0)))) == shows


def test_fold_prints_the_conflict(conflict):
    text, lines = conflict
    output, _ = autofold("fold", "-", "--ratio", "0", stdin=text.encode())
    assert "\n".join(text.split("\n")[min(lines) : max(lines) + 1]) in output


def test_the_server_collapses_nothing_over_the_conflict(conflict):
    text, lines = conflict
    with Client() as client:
        client.initialize({"ratio": 0})
        client.open(URI, text)
        for folds in client.plan(URI)["folds"], client.ranges(URI):
            assert folds
            assert not lines & hidden_by((fold["startLine"], fold["endLine"]) for fold in folds)


def test_the_page_opens_the_conflict_at_any_budget(conflict, tmp_path):
    text, lines = conflict
    (project := tmp_path / "project").mkdir()
    (project / "A.java").write_text(text)
    autofold("browse", project, "--output", tmp_path / "site")
    (script,) = (tmp_path / "site" / "files").iterdir()
    file = json.loads(script.read_text().removeprefix("receiveFile(").removesuffix(");\n"))
    for opens_at in file["opensAt"].values():
        closed = [region[:2] for region, budget in zip(file["regions"], opens_at, strict=True) if budget > 0]
        assert closed
        assert not lines & hidden_by(closed)

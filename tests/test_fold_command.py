import os
import pty
import re
import signal
import subprocess
from contextlib import suppress

import pytest

from autofold.scoring.names import ALL_SCORERS
from commands import AUTOFOLD, autofold, fold_json
from sample_project import write_files
from samples import EXAMPLE, EXAMPLE_PATH


def on_a_terminal(*arguments):
    ours, theirs = pty.openpty()
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    with subprocess.Popen([*AUTOFOLD, *arguments], stdout=theirs, env=environment):
        os.close(theirs)
        output = b""
        with suppress(OSError):
            while chunk := os.read(ours, 65536):
                output += chunk
    os.close(ours)
    return output.decode()


def test_text_has_one_line_for_each_visible_line():
    (plan,) = fold_json(EXAMPLE_PATH)
    text, _ = autofold("fold", EXAMPLE_PATH)
    assert len(text.splitlines()) == plan["visible"]
    assert 0.45 <= plan["visible"] / plan["lines"] <= 0.5
    assert "    public int getMaxAttempts() { … }" in text
    assert "\x1b" not in text


def test_ratio_100_prints_the_file():
    assert autofold("fold", "-", "--ratio", "100", stdin=EXAMPLE.encode())[0] == EXAMPLE


def test_json_lists_every_region_with_lines_from_one():
    (plan,) = fold_json("-", "--ratio", "0", stdin=b"class A {\n  A() {\n    if (a) {\n      x();\n    }\n  }\n}")
    assert (plan["path"], plan["lines"], plan["visible"]) == ("-", 7, 3)
    assert [(fold["start"], fold["end"], fold["kind"], fold["collapsed"]) for fold in plan["folds"]] == [
        (1, 7, "type", False),
        (2, 6, "constructor", True),
        (3, 5, "if", False),
    ]


@pytest.mark.parametrize("scorer", ALL_SCORERS)
def test_every_scorer_keeps_the_budget(scorer):
    (plan,) = fold_json(EXAMPLE_PATH, "--scorer", scorer)
    assert 0.4 <= plan["visible"] / plan["lines"] <= 0.5


def test_a_terminal_gets_colour_but_no_control_characters_from_the_source(tmp_path):
    path = tmp_path / "A.java"
    path.write_text(EXAMPLE.replace("Downloads large", "\x1b]0;owned\x07\x9b2J\u202e Downloads large"))
    for ratio in "0", "100":
        output = on_a_terminal("fold", str(path), "--ratio", ratio)
        without_colour = re.sub(r"\x1b\[[\d;]*m", "", output)
        assert without_colour != output
        assert "␛]0;owned␇" in without_colour
        assert not re.search("[\x1b\x07\x9b\u202e]", without_colour)


def test_many_files_come_out_in_argument_order(tmp_path):
    names = [f"F{number}.java" for number in range(70, 0, -1)]
    write_files(tmp_path, {name: "\n" * size for size, name in enumerate(names)})
    assert [(plan["path"], plan["lines"]) for plan in fold_json(*names, cwd=tmp_path)] == [
        (name, size) for size, name in enumerate(names)
    ]


def test_each_bad_input_gets_a_message_and_the_rest_are_folded(tmp_path):
    write_files(
        tmp_path, {"Binary.java": bytes(range(256)) * 9, "Huge.java": " " * 5_000_001, "Good.java": "class A {}"}
    )
    (tmp_path / "Loop.java").symlink_to("Loop.java")
    (tmp_path / "empty").mkdir()
    names = ["Missing.java", "Binary.java", "Huge.java", "Loop.java", "empty", "Good.java"]
    output, messages = autofold("fold", *names, status=1, cwd=tmp_path)
    assert output == "==> Good.java <==\nclass A {}\n\n"
    assert sorted(messages.splitlines()) == [
        "autofold: Binary.java: a binary file, not source code",
        "autofold: Huge.java: larger than the limit of 5 MB for one file",
        "autofold: Loop.java: Too many levels of symbolic links",
        "autofold: Missing.java: No such file or directory",
        "autofold: empty: no source files in this folder",
    ]


@pytest.mark.parametrize("arguments", [[], ["fold"], ["fold", "-", "--ratio", "half"], ["fold", "-", "--scorer", "x"]])
def test_wrong_usage_exits_with_2(arguments):
    assert "usage:" in autofold(*arguments, status=2)[1]


@pytest.mark.parametrize("interruption", ["closed pipe", "Ctrl-C"])
def test_an_interruption_is_quiet(interruption):
    command = [*AUTOFOLD, "fold", *[EXAMPLE_PATH] * 2000]
    # Tests that were started in the background ignore Ctrl-C, and would pass that on.
    as_in_terminal = {"start_new_session": True, "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **as_in_terminal) as process:
        process.stdout.readline()
        if interruption == "Ctrl-C":
            os.killpg(process.pid, signal.SIGINT)
            process.stdout.read()
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == (130 if interruption == "Ctrl-C" else 141)


def test_no_worker_outlives_a_killed_command():
    with subprocess.Popen([*AUTOFOLD, "fold", *[EXAMPLE_PATH] * 2000], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.kill()
        # The pipe ends only when every worker has let go of it.
        process.communicate(timeout=60)
    assert process.returncode == -signal.SIGKILL


def test_folding_imports_no_heavy_library():
    _, imports = autofold("fold", EXAMPLE_PATH, environment={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "numpy" in imported
    assert not imported & {"torch", "numba", "asyncio", "jinja2", "tqdm", "dulwich"}

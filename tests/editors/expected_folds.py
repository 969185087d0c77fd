"""What an editor should show, according to `autofold fold`, so that no test depends on the scorer's choices."""

import json
import shutil
import subprocess
from functools import cache
from pathlib import Path

from autofold.analysis import language_id_of
from programs import AUTOFOLD
from samples import EXAMPLE, EXAMPLE_PATHS

OTHER_LANGUAGES = [language for language in EXAMPLE_PATHS if language != "java"]
# One function of ten paragraphs, each of which is a run. Those that open with a block start on the blank line above it.
LONG_BODY = "def assemble(kit):\n" + "\n".join(
    "    kit.check(\n        strictly=True,\n    )\n" * (paragraph % 2)
    + "".join(f"    kit.fit_part_{paragraph}_{step}(screws={step})\n" for step in range(7))
    for paragraph in range(10)
)


def copy_example(language, folder):
    return Path(shutil.copy(EXAMPLE_PATHS[language], folder))


def line_of(code):
    return next(number for number, line in enumerate(EXAMPLE.splitlines(), 1) if code in line)


def hidden_at(path, ratio, *options):
    return lines_in(folds_at(path, ratio, *options))


def captions_at(path, ratio):
    return {fold["start"]: fold["text"] for fold in folds_at(path, ratio) if fold["text"]}


def last_fold(path, ratio):
    return folds_at(path, ratio)[-1]


def lines_in(folds):
    return {line for fold in folds for line in range(fold["start"] + 1, fold["end"] + 1)}


def folds_at(path, ratio, *options):
    folds = [fold for fold in regions_of(path, ratio, *options) if fold["collapsed"]]
    assert folds, "A test in which nothing should fold proves nothing"
    return folds


def runs_at(path, ratio):
    """A run that is collapsed, and one that is open."""
    runs = [region for region in regions_of(path, ratio) if region["kind"] == "statements"]
    return [next(run for run in runs if run["collapsed"] == is_collapsed) for is_collapsed in (True, False)]


def regions_of(path, ratio, *options):
    """Those that editors are offered."""
    regions = _regions(path.read_text(), language_id_of(path.name), ratio, *options)
    return [region for region in regions if region["kind"] != "members"]


@cache
def _regions(text, language, ratio, *options):
    command = [AUTOFOLD, "fold", "-", "--language", language, "--ratio", f"{ratio}%", "--format", "json", *options]
    return json.loads(subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout)["folds"]

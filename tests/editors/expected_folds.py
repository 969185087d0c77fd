"""What an editor should show, according to `autofold fold`, so that no test depends on the scorer's choices."""

import json
import subprocess
from functools import cache

from autofold.analysis import language_id_of
from programs import AUTOFOLD, ROOT

EXAMPLE = (ROOT / "examples" / "RetryingDownloader.java").read_text()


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


def regions_of(path, ratio, *options):
    """Those that editors are offered."""
    regions = _regions(path.read_text(), language_id_of(path.name), ratio, *options)
    return [region for region in regions if region["kind"] != "members"]


@cache
def _regions(text, language, ratio, *options):
    command = [AUTOFOLD, "fold", "-", "--language", language, "--ratio", f"{ratio}%", "--format", "json", *options]
    return json.loads(subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout)["folds"]

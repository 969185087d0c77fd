"""The package, built as users build it, works away from the checkout."""

import json
import os
import subprocess
import sys
from pathlib import Path

from samples import EXAMPLE


def test_an_installed_copy_folds_describes_and_browses(tmp_path):
    site = tmp_path / "site"
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", site]
    subprocess.run([*install, Path(__file__).parents[1]], check=True)
    (tmp_path / "project").mkdir()
    (tmp_path / "project" / "A.java").write_text(EXAMPLE)

    def run(*arguments):
        environment = {**os.environ, "PYTHONPATH": str(site)}
        return subprocess.check_output([sys.executable, *arguments], cwd=tmp_path, env=environment, text=True)

    where = run("-c", "from autofold.models.format import model_path; print(model_path('scorer'))")
    assert where.strip() == str(site / "autofold" / "model_store" / "scorer.npz")
    plan = json.loads(run(site / "bin" / "autofold", "fold", "project", "--describe", "--format", "json"))
    assert 0 < plan["visible"] <= plan["lines"] / 2
    run(site / "bin" / "autofold", "browse", "project", "--output", "page")
    assert "RetryingDownloader" in (tmp_path / "page" / "index.html").read_text()

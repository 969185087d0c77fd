"""Models of format 1 give what they gave when that format was current.

`format_1/` holds a small model of each kind, trained by commit 7ef2923 on parts of Commons IO, HttpClient and the
labelled files, and what that commit made of the example with them.
"""

import json
from pathlib import Path

import numpy as np
import pytest

from autofold.analysis import Analysis
from autofold.models.format import load_model
from autofold.models.shipped import FoldingModels
from autofold.scoring.features import extract
from autofold.scoring.learned import ScorerModel, learned_worth
from autofold.text.source import Source
from autofold.topics.model import TopicModel
from commands import autofold, fold_json
from samples import EXAMPLE, EXAMPLE_PATH

FOLDER = Path(__file__).parent / "format_1"
IN_USE = {"AUTOFOLD_MODELS": str(FOLDER)}
RELEASED = json.loads((FOLDER / "outputs.json").read_text())
SCORER = load_model(FOLDER / "scorer.npz", "scorer", ScorerModel.from_stored)
TOPICS = load_model(FOLDER / "topics.npz", "topics", TopicModel.from_stored)
ANALYSIS = Analysis(Source.from_text(EXAMPLE), "java", models=FoldingModels(TOPICS, SCORER))


@pytest.mark.parametrize("kind", ["topics", "scorer", "descriptions"])
def test_the_fixtures_are_of_format_1(kind):
    assert json.loads(np.load(FOLDER / f"{kind}.npz")["metadata"].tobytes())["format"] == 1


def test_the_topic_model_finds_the_same_words():
    assert ANALYSIS.syntax.tokens.words.spellings(ANALYSIS.topics.top_words(10)) == RELEASED["topic_words"]


def test_the_scorer_gives_each_block_the_same_worth():
    worth, _ = learned_worth(SCORER, ANALYSIS.syntax, ANALYSIS.topics)
    assert worth.tolist() == pytest.approx(RELEASED["worth"], abs=2e-4)


def test_every_feature_of_the_scorer_is_still_computed():
    assert set(SCORER.features) <= set(extract(ANALYSIS.syntax, ANALYSIS.topics).of(SCORER.groups).names)


def test_the_description_model_writes_the_same_sentences():
    output, _ = autofold("describe", "--all", "--format", "json", EXAMPLE_PATH, environment=IN_USE)
    generated = {
        method["name"]: method["text"] for method in json.loads(output)["methods"] if method["source"] == "model"
    }
    assert generated == RELEASED["descriptions"]


def test_they_fold_a_language_that_they_never_saw():
    script = "".join(f"def step{n}(value):\n" + "    value = change(value)\n" * (n + 2) for n in range(9))
    (plan,) = fold_json("-", "--language", "python", stdin=script.encode(), environment=IN_USE)
    assert 0.3 < plan["visible"] / plan["lines"] <= 0.5

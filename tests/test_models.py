"""A model that does not fit is refused by name."""

import json

import numpy as np
import pytest

from autofold.models.format import model_path
from commands import autofold
from samples import EXAMPLE_PATH

AN_ARRAY = {"topics": "probabilities", "scorer": "own", "descriptions": "combine.weight"}


def refusal(folder, kind, spoil):
    """The one message for a copy of the shipped model, after `spoil` has changed its arrays or metadata."""
    arrays, path = dict(np.load(model_path(kind))), folder / f"{kind}.npz"
    metadata = json.loads(arrays.pop("metadata").tobytes())
    spoil(arrays, metadata)
    np.savez(path, **arrays, metadata=np.frombuffer(json.dumps(metadata).encode(), np.uint8))
    return message_about(path)


def message_about(path):
    environment = {"AUTOFOLD_MODELS": str(path.parent)}
    output, messages = autofold("fold", "--describe", EXAMPLE_PATH, EXAMPLE_PATH, status=1, environment=environment)
    (line,) = messages.splitlines()
    assert str(path) in line
    assert not output
    return line


def with_one_nan(array):
    array.flat[-1] = np.nan
    return array


@pytest.mark.parametrize("kind", AN_ARRAY)
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda array: array[..., :-1], "has the shape"),
        (lambda array: array.T, "has the shape"),
        (lambda array: array.astype(np.int32), "has the type int32"),
        (with_one_nan, "holds NaN"),
    ],
    ids=["short", "transposed", "integers", "NaN"],
)
def test_a_wrong_array_is_named(tmp_path, kind, change, cause):
    name = AN_ARRAY[kind]
    assert f"`{name}` {cause}" in refusal(tmp_path, kind, lambda arrays, _: arrays.update({name: change(arrays[name])}))


@pytest.mark.parametrize("kind", AN_ARRAY)
def test_a_missing_array_is_named(tmp_path, kind):
    assert f"lacks `{AN_ARRAY[kind]}`" in refusal(tmp_path, kind, lambda arrays, _: arrays.pop(AN_ARRAY[kind]))


@pytest.mark.parametrize(
    ("kind", "spoil"),
    [
        ("topics", lambda arrays, _: arrays.update(keys=arrays["keys"][::-1])),
        ("topics", lambda _, metadata: metadata.update(word_prior=[-1.0] * 5)),
        ("scorer", lambda arrays, _: arrays.update(features=arrays["features"][:, 1:])),
        ("scorer", lambda _, metadata: metadata["groups"].append("unknown")),
        ("descriptions", lambda _, metadata: metadata["words"].append("extra")),
        ("descriptions", lambda _, metadata: metadata.update(verbs="add")),
    ],
    ids=["unordered keys", "negative prior", "other features", "unknown group", "more words", "no list"],
)
def test_parts_that_do_not_fit_each_other_are_refused(tmp_path, kind, spoil):
    assert "damaged" in refusal(tmp_path, kind, spoil)


@pytest.mark.parametrize("kind", AN_ARRAY)
def test_a_truncated_model_is_refused(tmp_path, kind):
    (tmp_path / f"{kind}.npz").write_bytes(model_path(kind).read_bytes()[:5000])
    assert "damaged" in message_about(tmp_path / f"{kind}.npz")


def test_a_newer_format_asks_for_an_upgrade(tmp_path):
    assert "upgrade" in refusal(tmp_path, "scorer", lambda _, metadata: metadata.update(format=99))

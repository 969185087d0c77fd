"""Fits the scorer's network with torch."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits
from tqdm import trange

from autofold.scoring.columns import Columns
from autofold.scoring.learned import ScorerModel, Sizes, network_inputs, weight_shapes
from autofold.scoring.network import ROUND_WEIGHTS, Dropout, Inputs, logits
from autofold.text.arrays import Floats, Keys
from autofold.training.scorer.examples import RATIO_WEIGHTS, Example

_FILES_IN_BATCH = 16
_EXTRA_MARK = 2.0
_FEWEST_STEPS = 60
_FEWEST_PROJECTS_WITH_WORD = 20


class Recipe(NamedTuple):
    sizes: Sizes = Sizes(members=2, rounds=2, width=48, word_width=3)
    epochs: int = 18
    learning_rate: float = 5e-3
    weight_decay: float = 0.35
    input_dropout: float = 0.25
    dropout: float = 0.1
    without: tuple[str, ...] = ("mentions", "topics")
    """Feature groups to leave out. These two add too little for the time that they cost."""
    seed: int = 0


@dataclass(frozen=True, eq=False)
class _Batch:
    inputs: Inputs
    is_open: torch.Tensor
    weight: torch.Tensor


def fit_scorer(examples: Sequence[Example], recipe: Recipe) -> ScorerModel:
    # The batches are too small for threads to help, and one thread makes the result repeatable.
    torch.set_num_threads(1)
    torch.manual_seed(recipe.seed)
    random = np.random.default_rng(recipe.seed)
    groups = [group for group in examples[0].features.groups if group not in recipe.without]
    vocabulary = _shared_words(examples)
    tables = [example.features.of(groups) for example in examples]
    names = list(dict.fromkeys(name for table in tables for name in table.names))
    inputs = [
        network_inputs(example.features, _in_order(table, names), example.regions, vocabulary)
        for example, table in zip(examples, tables, strict=True)
    ]
    features = np.vstack([file.features for file in inputs])
    mean, spread = features.mean(axis=0), features.std(axis=0) + 0.1
    # One more feature marks the extra labels, so that the network can tell their taste from the main set's.
    inputs = [
        file._replace(features=np.insert((file.features - mean) / spread, 0, _EXTRA_MARK * example.is_extra, axis=1))
        for file, example in zip(inputs, examples, strict=True)
    ]
    deal = np.array_split(random.permutation(len(examples)), -(-len(examples) // _FILES_IN_BATCH))
    batches = [_batch([examples[index] for index in hand], [inputs[index] for index in hand]) for hand in deal]

    weights = _initial_weights(recipe.sizes, len(names) + 1, len(vocabulary))
    optimiser = torch.optim.AdamW(weights.values(), recipe.learning_rate, weight_decay=recipe.weight_decay, fused=True)
    epochs = max(recipe.epochs, -(-_FEWEST_STEPS // len(batches)))
    steps = epochs * len(batches)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, recipe.learning_rate, steps, pct_start=0.15)
    most = recipe.sizes.members * max(batch.inputs.features.numel() for batch in batches)
    dropouts = [_dropout(rate, most, random) for rate in (recipe.input_dropout, recipe.dropout)]

    for _ in trange(epochs, desc="Fitting", leave=False, disable=None):
        for index in random.permutation(len(batches)):
            optimiser.zero_grad()
            torch.autograd.backward(_loss(logits(weights, batches[index].inputs, *dropouts), batches[index]))
            optimiser.step()
            schedule.step()

    fitted = {name: weight.detach().numpy() for name, weight in weights.items()}
    # Drop the mark, and move the standardisation into the first layer so that folding need not do it.
    fitted["features"] = fitted["features"][:, 1:] / spread[:, None]
    fitted["bias"] = fitted["bias"] - mean[None] @ fitted["features"]
    return ScorerModel(groups, names, vocabulary, fitted)


def _in_order(table: Columns, names: Sequence[str]) -> Floats:
    """A feature that a file lacks, such as another language's, is 0."""
    place = {name: column for column, name in enumerate(table.names)}
    return np.pad(table.values, ((0, 0), (0, 1)))[:, [place.get(name, -1) for name in names]]


def _dropout(rate: float, most_cells: int, random: np.random.Generator) -> Dropout:
    """Takes each mask from one long draw, since drawing would cost more than the network does."""
    masks = (torch.rand(4 * most_cells) > rate) / (1 - rate)

    def drop(array: torch.Tensor) -> torch.Tensor:
        start = random.integers(len(masks) - array.numel())
        return array * masks[start : start + array.numel()].view(array.shape)

    return drop


def _loss(outputs: torch.Tensor, batch: _Batch) -> torch.Tensor:
    shares = torch.tensor(RATIO_WEIGHTS)
    targets = torch.stack((batch.is_open @ shares / shares.sum(), batch.is_open[:, -1]), dim=1)
    errors = binary_cross_entropy_with_logits(outputs, targets.expand_as(outputs), reduction="none")
    return (errors @ torch.tensor([1, 0.2]) * batch.weight).sum()


def _shared_words(examples: Sequence[Example]) -> Keys:
    """Only words that many projects use get an embedding, so that none learns one project's habits."""
    used = {
        (example.project, key)
        for example in examples
        for key in example.features.keys[example.features.lead_words[example.features.lead_words >= 0]].tolist()
    }
    needed = min(_FEWEST_PROJECTS_WITH_WORD, len({project for project, _ in used}))
    spread = Counter(key for _, key in used)
    return np.array(sorted(key for key, projects in spread.items() if projects >= needed), np.uint64)


def _batch(examples: list[Example], files: list[Inputs]) -> _Batch:
    offsets = np.cumsum([0, *(len(file.features) for file in files[:-1])])
    shifted = [
        file._replace(links=file.links + offset, last_inside=file.last_inside + offset, file=file.file + number)
        for number, (file, offset) in enumerate(zip(files, offsets, strict=True))
    ]
    *by_block, poolings = zip(*shifted, strict=True)
    pooling = torch.block_diag(*map(torch.tensor, poolings))  # type: ignore[no-untyped-call]
    inputs = Inputs._make([*(torch.tensor(np.concatenate(parts)) for parts in by_block), pooling])
    is_open = np.vstack([example.is_open for example in examples])
    return _Batch(inputs, torch.tensor(is_open), torch.tensor(np.concatenate([example.weight for example in examples])))


def _initial_weights(sizes: Sizes, feature_count: int, word_count: int) -> dict[str, torch.Tensor]:
    shapes = weight_shapes(sizes, feature_count, word_count)
    fan_ins = dict.fromkeys(ROUND_WEIGHTS, 7 * sizes.width) | dict.fromkeys(["output", "output_bias"], sizes.width)
    return {
        name: (torch.randn(shape) / (3 * fan_ins.get(name, feature_count)) ** 0.5).requires_grad_()
        for name, shape in shapes.items()
    }

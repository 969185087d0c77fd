"""Fits the scorer's network with torch."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits
from tqdm import trange

from autofold.scoring.columns import Columns
from autofold.scoring.learned import ScorerModel, network_inputs
from autofold.scoring.network import Inputs, logits
from autofold.text.arrays import Floats, Keys
from autofold.training.scorer.examples import RATIO_WEIGHTS, Example

_FILES_IN_BATCH = 16
_EXTRA_MARK = 2.0
_FEWEST_STEPS = 60
_FEWEST_PROJECTS_WITH_WORD = 12


@dataclass(frozen=True)
class Recipe:
    members: int = 4
    width: int = 80
    word_width: int = 8
    epochs: int = 10
    learning_rate: float = 3e-3
    weight_decay: float = 0.5
    dropout: float = 0.3
    without: tuple[str, ...] = ()
    """Feature groups to leave out."""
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

    weights = _initial_weights(recipe, inputs[0], len(vocabulary))
    optimiser = torch.optim.AdamW(weights.values(), recipe.learning_rate, weight_decay=recipe.weight_decay, fused=True)
    epochs = max(recipe.epochs, -(-_FEWEST_STEPS // len(batches)))
    steps = epochs * len(batches)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, recipe.learning_rate, steps, pct_start=0.15)

    def drop(array: torch.Tensor) -> torch.Tensor:
        return array * ((torch.rand_like(array) > recipe.dropout) / (1 - recipe.dropout))

    for _ in trange(epochs, desc="Fitting", leave=False, disable=None):
        for index in random.permutation(len(batches)):
            optimiser.zero_grad()
            torch.autograd.backward(_loss(logits(weights, batches[index].inputs, drop), batches[index]))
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
    sizes = [len(file.features) for file in files]
    offsets = np.cumsum([0, *sizes[:-1]])
    inputs = Inputs(
        features=torch.tensor(np.vstack([file.features for file in files])),
        words=torch.tensor(np.vstack([file.words for file in files])),
        links=torch.tensor(np.vstack([file.links + offset for file, offset in zip(files, offsets, strict=True)])),
        has_link=torch.tensor(np.vstack([file.has_link for file in files])),
        file=torch.tensor(np.repeat(np.arange(len(files)), sizes)),
        pooling=torch.block_diag(*(torch.tensor(file.pooling) for file in files)),  # type: ignore[no-untyped-call]
    )
    is_open = np.vstack([example.is_open for example in examples])
    return _Batch(inputs, torch.tensor(is_open), torch.tensor(np.concatenate([example.weight for example in examples])))


def _initial_weights(recipe: Recipe, inputs: Inputs, vocabulary_size: int) -> dict[str, torch.Tensor]:
    width, feature_count = recipe.width, inputs.features.shape[1]
    context = (inputs.links.shape[1] + 2) * width
    shapes_and_fan_ins = {
        "embeddings": ((vocabulary_size + 2, recipe.word_width), feature_count),
        "features": ((feature_count, width), feature_count),
        "words": ((inputs.words.shape[1] * recipe.word_width, width), feature_count),
        "bias": ((1, width), feature_count),
        "own": ((width, width), context),
        "relatives": ((inputs.links.shape[1] * width, width), context),
        "average": ((width, width), context),
        "context_bias": ((1, width), context),
        "output": ((width, 2), width),
        "output_bias": ((1, 2), width),
    }
    return {
        name: (torch.randn(recipe.members, *shape) / (3 * fan_in) ** 0.5).requires_grad_()
        for name, (shape, fan_in) in shapes_and_fan_ins.items()
    }

"""Trains one system for a budget of CPU time, with checkpoints to resume from."""

from dataclasses import dataclass
from pathlib import Path
from time import process_time

import torch
from tqdm import tqdm

from autofold.descriptions import network as inference
from autofold.descriptions.model import KIND, DescriptionModel
from autofold.errors import AutofoldError
from autofold.models.format import load_model, save_model
from autofold.training.descriptions.dataset import Dataset, endless_batches
from autofold.training.descriptions.network import Network
from autofold.training.descriptions.optimiser import Optimiser
from autofold.training.descriptions.regularisation import regularisation_after
from autofold.training.descriptions.systems import SYSTEMS

_PRETRAINING_SHARE = 0.15
_LONGEST_PRETRAINING = 180
_WARM_UP_STEPS = 30
_DECAY_SHARE = 0.7
_SECONDS_BETWEEN_CHECKPOINTS = 60


def train_system(dataset: Dataset, name: str, seconds: float, work: Path) -> DescriptionModel:
    """Continues from the system's checkpoint in `work` until `seconds` are spent in all, pretraining included."""
    # A GRU's steps are too small to share between threads, and the budget counts the time of all of them.
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    system, checkpoint = SYSTEMS[name], work / f"{name}.npz"
    network = _new_network(dataset, name)
    progress = _Progress()
    if checkpoint.exists():
        progress = _resume(network, dataset, checkpoint)
    elif system.transfer:
        progress.seconds = min(seconds * _PRETRAINING_SHARE, _LONGEST_PRETRAINING)
        pretrained = train_system(dataset, "api-only", progress.seconds, work / "pretraining")
        encoder = {key: value for key, value in _tensors(pretrained).items() if key.startswith("encoders.api.")}
        network.load_state_dict(encoder, strict=False)
    if system.transfer == "fixed":
        network.encoders["api"].requires_grad_(False)
    _fit(network, dataset, progress, seconds, checkpoint)
    return export(network, dataset)


def export(network: Network, dataset: Dataset) -> DescriptionModel:
    weights = {name: tensor.numpy().copy() for name, tensor in network.state_dict().items()}
    return DescriptionModel(dataset.vocabulary, inference.Network(network.architecture, weights))


@dataclass(slots=True)
class _Progress:
    seconds: float = 0
    pairs: int = 0


def _new_network(dataset: Dataset, name: str) -> Network:
    torch.manual_seed(0)
    return Network(SYSTEMS[name].architecture, len(dataset.vocabulary.words), dataset.vocabulary.generable)


def _resume(network: Network, dataset: Dataset, checkpoint: Path) -> _Progress:
    model, progress = load_model(
        checkpoint,
        KIND,
        lambda arrays, metadata: (
            DescriptionModel.from_stored(arrays, metadata),
            _Progress(metadata["seconds"], metadata["pairs"]),
        ),
    )
    if model.vocabulary != dataset.vocabulary or model.network.architecture != network.architecture:
        raise AutofoldError(f"{checkpoint} comes from other data; delete it or choose another --work folder")
    network.load_state_dict(_tensors(model))
    return progress


def _fit(network: Network, dataset: Dataset, progress: _Progress, seconds: float, checkpoint: Path) -> None:
    """The optimiser's averages are not saved: they fill again during each run's short warm-up."""
    optimiser = Optimiser(network.named_parameters())
    batches = enumerate(endless_batches(dataset, network.architecture.sources, seed=progress.pairs), 1)
    origin, saved = process_time() - progress.seconds, progress.seconds
    with tqdm(desc=checkpoint.stem, total=round(seconds), initial=round(saved), unit="s", disable=None) as bar:
        while progress.seconds < seconds:
            step, batch = next(batches)
            network.zero_grad()
            regularisation = regularisation_after(progress.pairs / len(dataset.pairs))
            loss = -network(batch, regularisation).sum() / len(batch.targets)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 20)
            rate_share = min(step / _WARM_UP_STEPS, (1 - progress.seconds / seconds) / _DECAY_SHARE, 1)
            optimiser.step(rate_share, regularisation.weight_decay)

            progress.seconds = process_time() - origin
            progress.pairs += len(batch.targets)
            bar.set_postfix(pairs=progress.pairs, loss=f"{loss.item():.1f}", refresh=False)
            bar.update(min(round(progress.seconds), round(seconds)) - bar.n)
            if progress.seconds >= min(saved + _SECONDS_BETWEEN_CHECKPOINTS, seconds):
                saved = progress.seconds
                arrays, metadata = export(network, dataset).to_stored()
                save_model(checkpoint, KIND, arrays, metadata | {"seconds": saved, "pairs": progress.pairs})


def _tensors(model: DescriptionModel) -> dict[str, torch.Tensor]:
    return {name: torch.from_numpy(array) for name, array in model.network.weights.items()}

"""The weights that a network must have."""

from autofold.descriptions.architecture import Architecture
from autofold.descriptions.tokens import Role
from autofold.stored import Shape


def weight_shapes(architecture: Architecture, words: int, generable: int) -> dict[str, Shape]:
    """Named as in torch."""
    width, state = architecture.embedding_size, architecture.state_size
    shapes: dict[str, Shape] = {"word_bias": (generable,)}
    for name in architecture.sources:
        encoder = f"encoders.{name}"
        shapes |= {f"{encoder}.words.weight": (words, width), f"{encoder}.roles.weight": (2 * len(Role), width)}
        if architecture.recurrent:
            shapes |= _gru(f"{encoder}.rightward", width, state // 2) | _gru(f"{encoder}.leftward", width, state // 2)
        else:
            shapes |= _linear(f"{encoder}.project", width, state)
        shapes |= _linear(f"queries.{name}", state, state)
    return {
        **shapes,
        **_linear("start", state, state),
        **_linear("reread", state, width),
        **_gru("decoder", width, state),
        **_linear("combine", 2 * state, state),
        **_linear("generate", state, width),
        **_linear("copy", state, state + 2),
    }


def _gru(layer: str, inputs: int, state: int) -> dict[str, Shape]:
    return _linear(layer, inputs, 3 * state, "_ih_l0") | _linear(layer, state, 3 * state, "_hh_l0")


def _linear(layer: str, inputs: int, outputs: int, suffix: str = "") -> dict[str, Shape]:
    return {f"{layer}.weight{suffix}": (outputs, inputs), f"{layer}.bias{suffix}": (outputs,)}

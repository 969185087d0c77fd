"""What reading many files brought up that the user should hear of."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field


@dataclass
class Findings:
    """Each part is keyed by path."""

    failures: dict[str, str] = field(default_factory=dict)
    """The reason for each file or folder that could not be read."""
    skipped: dict[str, str] = field(default_factory=dict)
    """The reason for each that was left alone on purpose, which is no failure."""
    guesses: dict[str, str] = field(default_factory=dict)
    """The encoding of each file for which it was a guess."""
    foreign: dict[str, str] = field(default_factory=dict)
    """The language of each source file that Autofold does not read."""

    @property
    def left_out(self) -> dict[str, str]:
        return self.failures | {path: f"skipped, {reason}" for path, reason in self.skipped.items()}

    def include(self, other: "Findings", prefix: str) -> None:
        for ours, theirs in zip(vars(self).values(), vars(other).values(), strict=True):
            ours.update({prefix + path: text for path, text in theirs.items()})

    def messages(self, prefix: str = "") -> Iterator[str]:
        """One for each path that was left out, and one for all guesses."""
        for path, reason in self.left_out.items():
            yield f"{prefix}{path}: {reason}"
        if self.guesses:
            (path, encoding), *others = self.guesses.items()
            counts = Counter(guess for _, guess in others).most_common()
            rest = "".join(f", and {count:,} more as {guess}" for guess, count in counts)
            yield f"{prefix}{path}: read as {encoding}{rest}. That is a guess; if text looks wrong, pass --encoding"

"""Where a training command puts its model."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path
from tempfile import TemporaryFile

from autofold.cli.main import report
from autofold.errors import AutofoldError
from autofold.models.format import Arrays, Metadata, save_model


def add_output_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--output",
        type=Path,
        default=Path("models"),
        metavar="FOLDER",
        help="where to put the model; set AUTOFOLD_MODELS to this folder to use it (default: %(default)s)",
    )
    parser.add_argument("--replace", action="store_true", help="replace a model of this kind in that folder")


class ModelOutput:
    def __init__(self, arguments: Namespace, kind: str) -> None:
        """Fails now for whatever would fail after the training."""
        self._kind = kind
        self._path: Path = arguments.output / f"{kind}.npz"
        self._may_replace: bool = arguments.replace
        if self._is_taken():
            raise AutofoldError(f"{self._path} exists; pass --replace to replace it, or name another --output")
        try:
            TemporaryFile(dir=next(folder for folder in self._path.parents if folder.exists())).close()
        except OSError as error:
            raise AutofoldError(f"cannot write {self._path}: {error.strerror}") from error

    def save(self, arrays: Arrays, metadata: Metadata) -> None:
        path = self._path
        if self._is_taken():
            report(f"{path} appeared during the training, and is left as it is")
            path = path.with_stem(f"{self._kind}-{os.urandom(4).hex()}")
        save_model(path, self._kind, arrays, metadata)
        report(f"wrote {path}")

    def _is_taken(self) -> bool:
        return os.path.lexists(self._path) and not self._may_replace

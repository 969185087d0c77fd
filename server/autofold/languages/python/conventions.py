"""How Python projects are laid out."""

from autofold.syntax.conventions import Conventions, Scope


def _module_path(module: str) -> str:
    name = module.lstrip(".")
    dots = len(module) - len(name)
    return ("./" + "../" * (dots - 1) if dots else "") + name.replace(".", "/")


CONVENTIONS = Conventions(
    scope=Scope.FILE,
    module_path=_module_path,
    has_submodules=True,
    index_name="__init__",
    source_folders=["src", "lib"],
    build_files=["pyproject.toml", "setup.py", "setup.cfg"],
    output_folders=["target", "build", "dist"],
    tests=r"/(?:test_[^/]*|tests|conftest)\.py$|_tests?\.py$",
    generated=r"_pb2(?:_grpc)?\.pyi?$|/migrations/\d",
    tooling=r"/(?:setup|noxfile|versioneer|fabfile)\.py$|/docs?/|^/scripts/",
    parameter=r"(?P<names>\*{0,2}\w++)?.*",
)

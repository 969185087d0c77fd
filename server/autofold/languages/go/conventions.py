"""How Go projects are laid out."""

from autofold.syntax.conventions import Conventions, Scope

CONVENTIONS = Conventions(
    scope=Scope.FOLDER,
    manifest=("go.mod", r'(?m)^module[ \t]++"?([^\s"]++)'),
    reference=r"(?<!\w)(?<![^.]\.)[A-Za-z_]\w*+(?:\.[A-Z]\w*+)?",
    build_files=["go.mod"],
    tests=r"_test\.go$",
    generated=r"\.pb(?:\.\w++)?\.go$|/zz_generated",
    tooling=r"/magefile\.go$|^/(?:hack|scripts)/",
    parameter=r"(?:(?!chan )(?P<names>\w++(?>(?:, \w++)*)) )?(?P<type>.+)",
    is_structural=True,
)

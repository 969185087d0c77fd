"""How JavaScript and TypeScript projects are laid out."""

import re

from autofold.syntax.conventions import Conventions, Scope


def _module_path(module: str) -> str:
    """TypeScript imports `a.ts` as `a.js`, and `@/` and `~/` commonly stand for the root of the sources."""
    return re.sub(r"^[@~](?=/)|(?:/index)?(?:\.[cm]?[jt]sx?)?$", "", module)


CONVENTIONS = Conventions(
    scope=Scope.FILE,
    module_path=_module_path,
    index_name="index",
    source_folders=["src", "source", "lib"],
    manifest=("package.json", r'(?m)(?:\A\s*+\{\s*+|^(?:\t| {2}| {4}))"name"\s*+:\s*+"([^"]++)"'),
    build_files=["package.json", "tsconfig.json", "deno.json"],
    output_folders=["target", "build", "dist", "out", "coverage"],
    tests=r"[./_-](?:test|spec|cy|bench)(?:-d)?\.\w++$|/(?:__\w+__|specs?|e2e|cypress|fixtures)/",
    generated=r"[.-](?:min|bundle|generated|gen)\.\w++$|_pb\.[\w.]++$|/dist/",
    tooling=r"\.(?:config|conf|stories)\.\w++$|/(?i:gulpfile|gruntfile|makefile)\.|^/(?:docs?|scripts|website)/",
    parameter=r"(?P<names>(?:\.\.\.)?[\w$]++).*",
)

"""Names the languages of source files that Autofold does not read, so that a summary can say what it missed."""

_EXTENSIONS = {
    "C": "c h",
    "C#": "cs",
    "C++": "cc cpp cxx hh hpp hxx",
    "Clojure": "clj cljs cljc",
    "Cython": "pyx pxd",
    "Dart": "dart",
    "Elixir": "ex exs",
    "Erlang": "erl",
    "F#": "fs",
    "Fortran": "f f90",
    "Groovy": "groovy",
    "Haskell": "hs",
    "Julia": "jl",
    "Kotlin": "kt",
    "Lua": "lua",
    "Objective-C": "m mm",
    "OCaml": "ml",
    "Perl": "pl pm",
    "PHP": "php",
    "R": "r",
    "Ruby": "rb",
    "Rust": "rs",
    "Scala": "scala",
    "Shell": "sh bash zsh",
    "Svelte": "svelte",
    "Swift": "swift",
    "Vue": "vue",
    "Zig": "zig",
}
_LANGUAGES = {extension: name for name, extensions in _EXTENSIONS.items() for extension in extensions.split()}


def foreign_language_of(file_name: str) -> str | None:
    stem, _, extension = file_name.rpartition(".")
    return _LANGUAGES.get(extension.lower()) if stem else None

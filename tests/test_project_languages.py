"""A project's graph, roles and summary in each language, and in several at once."""

import pytest

from autofold.project.door import ProjectIndex, read_summary
from autofold.project.roles import Role
from autofold.system.sources import Folder
from autofold.system.steps import finish
from autofold.text.profile import Use
from sample_project import write_files

PYTHON_CLASS, SCRIPT_FUNCTION, GO_FUNCTION = "class A:\n    pass\n", "export function a() {}", "package a\nfunc A() {}"


def summary_of(folder, files):
    return finish(read_summary(ProjectIndex(Folder(write_files(folder, files)))))


def targets(folder, files, path, use=Use.CODE):
    project = summary_of(folder, files).project
    references = project.references
    rows = zip(references.source, references.target, references.counts[:, use], strict=True)
    return {project.files[to].path for source, to, count in rows if count and project.files[source].path == path}


PYTHON = {
    "src/shop/__init__.py": "from .cart import Cart as Basket\nfrom .prices import *\nfrom . import tax\n",
    "src/shop/cart.py": "class Cart:\n    pass\n",
    "src/shop/prices.py": "def price(): pass\ndef _hidden(): pass\n",
    "src/shop/tax.py": "def rate(): pass\n",
    "src/shop/json.py": "def loads(): pass\n",
    "src/shop/web/__init__.py": "",
    "src/shop/web/forms.py": "class Form:\n    pass\n",
}


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("from shop import Basket\nBasket()", "cart"),
        ("import shop\nshop.Basket()", "cart"),
        ("import shop as s\ns.price()", "prices"),
        ("import shop.web.forms\nshop.web.forms.Form()", "web/forms"),
        ("from . import forms\nforms.Form()", "web/forms"),
        ("from ..cart import Cart as C\nC()", "cart"),
        ("from .. import tax\ntax.rate()", "tax"),
        ("def f():\n    if x:\n        from shop.tax import rate\n        rate()", "tax"),
        ("import json\njson.loads()", None),
        ("Cart()", None),
    ],
)
def test_python_imports(tmp_path, code, expected):
    user = "src/shop/web/views.py"
    assert targets(tmp_path, {**PYTHON, user: code}, user) == ({f"src/shop/{expected}.py"} if expected else set())


def test_a_python_package_can_be_the_folder_itself(tmp_path):
    files = {"__init__.py": "", "cart.py": PYTHON_CLASS, "till.py": "from shop.cart import A\nA()"}
    assert targets(tmp_path / "shop", files, "till.py") == {"cart.py"}


SCRIPTS = {
    "kit/package.json": '{\n  "name": "@acme/kit"\n}',
    "kit/src/index.ts": "export * from './cart.js'; export { default as pay, fee as toll } from './pay';",
    "kit/src/cart.ts": "export class Cart {}",
    "kit/src/pay.tsx": "function pay() {}\nexport default pay;\nexport function fee() {}",
    "app/src/old/index.js": "module.exports = require('./legacy');",
    "app/src/old/legacy.js": "function run() {}\nmodule.exports = { run };",
    "app/src/events.js": "exports.on = function () {};",
}


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("import { Cart as C } from '@acme/kit'; new C();", "kit/src/cart.ts"),
        ("import { pay } from '@acme/kit'; pay();", "kit/src/pay.tsx"),
        ("import * as kit from '../../kit/src'; kit.toll();", "kit/src/pay.tsx"),
        ("import type { Cart } from '@acme/kit/cart'; let c: Cart;", "kit/src/cart.ts"),
        ("const { run } = require('./old'); run();", "app/src/old/legacy.js"),
        ("const old = require('./old/index.js'); old.run();", "app/src/old/legacy.js"),
        ("import { on } from '@/events'; on();", "app/src/events.js"),
        ("import './events';", "app/src/events.js"),
        ("const load = () => import('./events');", "app/src/events.js"),
        ("import { on } from 'events'; on();", None),
    ],
)
def test_script_imports(tmp_path, code, expected):
    assert targets(tmp_path, {**SCRIPTS, "app/src/main.ts": code}, "app/src/main.ts") == {expected} - {None}


def test_an_index_file_exports_what_it_passes_on(tmp_path):
    assert targets(tmp_path, SCRIPTS, "kit/src/index.ts", Use.EXPORT) == {"kit/src/cart.ts", "kit/src/pay.tsx"}


@pytest.mark.parametrize(("home", "manifest"), [("api/", {"api/go.mod": "module acme.io/shop/v2\n"}), ("", {})])
def test_go_packages(tmp_path, home, manifest):
    files = {
        "cart/cart.go": "package basket\ntype Cart struct{}",
        "cart/unused.go": "package basket\nfunc Unused() {}",
        "tax/tax.go": "package tax\nfunc Rate() {}",
        "errors/errors.go": "package errors\nfunc New() {}",
        "door.go": "package shop\nconst shut = 1",
        "till.go": "package shop\nfunc open() {}",
        "shop.go": """package shop
            import ("errors"; "acme.io/shop/v2/cart"; t "acme.io/shop/v2/tax")
            func (s S) shut() {}
            func Run(c basket.Cart) { open(); t.Rate(); errors.New() }""",
    }
    found = targets(tmp_path, {home + path: code for path, code in files.items()} | manifest, f"{home}shop.go")
    assert found == {home + path for path in ("cart/cart.go", "tax/tax.go", "till.go")}


def test_imports_that_go_round_or_very_far_end(tmp_path):
    files = {f"m{n}.py": f"from m{(n + 1) % 400} import *\nfrom m{(n + 2) % 400} import *\nx()" for n in range(400)}
    assert targets(tmp_path, files, "m0.py") == {"m1.py", "m2.py"}


def test_roles_follow_each_languages_conventions(tmp_path):
    expected = {
        Role.MAIN: {
            "a/shop.py": '"""Sends reports, generated by the till."""\n' + PYTHON_CLASS,
            "a/latest.ts": SCRIPT_FUNCTION,
            "a/shop.go": GO_FUNCTION,
            "org/jpa/vendor/A.java": "package org.jpa.vendor; class A {}",
        },
        Role.TEST: {
            "a/test_shop.py": PYTHON_CLASS,
            "conftest.py": "",
            "a/shop.spec.tsx": SCRIPT_FUNCTION,
            "a/__mocks__/shop.js": SCRIPT_FUNCTION,
            "a/shop_test.go": GO_FUNCTION,
        },
        Role.EXAMPLE: {"examples/tour.py": PYTHON_CLASS},
        Role.TOOLING: {"setup.py": PYTHON_CLASS, "vite.config.ts": SCRIPT_FUNCTION},
        Role.GENERATED: {
            "a/shop_pb2.py": PYTHON_CLASS,
            "a/kind.go": f"// Code generated by stringer; DO NOT EDIT.\n\n{GO_FUNCTION}",
            "a/lib.min.js": SCRIPT_FUNCTION,
            "a/packed.js": SCRIPT_FUNCTION * 200,
        },
        Role.VENDORED: {"vendor/x.io/b/b.go": GO_FUNCTION, "a/_vendor/six.py": PYTHON_CLASS},
    }
    project = summary_of(tmp_path, {path: code for files in expected.values() for path, code in files.items()}).project
    roles = {file.path: role for file, role in zip(project.files, project.roles, strict=True)}
    assert roles == {path: role for role, files in expected.items() for path in files}


def test_a_mixed_repository_shows_and_counts_every_language(tmp_path):
    files = {f"api/h{n}.go": f"package api\nfunc H{n}() {{ H0() }}" for n in range(30)}
    files |= {f"web/c{n}.ts": f"import {{ a }} from './c0'\n{SCRIPT_FUNCTION}" for n in range(20)}
    overview = summary_of(tmp_path, files | {"app/A.kt": "", "app/B.kt": "", "a.rs": "", "notes.txt": ""}).overview
    first = [entry.path for entry in overview.sections[0].entries]
    assert first[:2] == ["api/h0.go", "web/c0.ts"]
    assert sum(path.endswith(".ts") for path in first) == 6
    assert overview.footer.startswith("50 files (30 Go, 20 TypeScript), ")
    assert overview.footer.endswith("Skipped: 3 files in other languages (2 Kotlin, 1 Rust).")


@pytest.mark.parametrize(
    "files",
    [
        {"a/package-info.java": "/// Lends books.\npackage a;", "a/A.java": "package a; class A {}"},
        {"a/__init__.py": '"""Lends books."""', "a/b.py": PYTHON_CLASS},
        {"a/doc.go": "// Lends books.\npackage a", "a/b.go": GO_FUNCTION},
        {"a/index.ts": "/** Lends books. */\n\nexport * from './b';", "a/b.ts": SCRIPT_FUNCTION},
    ],
)
def test_a_package_says_what_it_is_for(tmp_path, files):
    overview = summary_of(tmp_path, files).overview
    assert overview.purpose == "Lends books"
    assert overview.sections[1].entries[0].text == "Lends books (1 file)"


def test_a_module_is_introduced_by_the_type_that_it_is_named_after(tmp_path):
    code = f'class ShoppingCart:\n    """Holds what a customer has chosen."""\n{PYTHON_CLASS * 9}'
    assert summary_of(tmp_path, {"shopping_carts.py": code}).first_files[0].text == "Holds what a customer has chosen"

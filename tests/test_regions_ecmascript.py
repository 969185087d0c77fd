import pytest

from marked import check

JAVASCRIPT = ["javascript", "javascriptreact"]
TYPESCRIPT = ["typescript", "typescriptreact"]

SHARED = {
    "header, imports and documentation": """
        /* «header
         * Copyright
         */ »
        import { «imports
          a,
        } from "a";
        import "b"; »

        /** «doc
         * What it is.
         */ »
        export default class A extends B { «type
          static { «initializer
            x();
          } »
          constructor() { «constructor
            super();
          } »
          get size() { «method
            return 1;
          } »
          handle = () => { «method
            x();
          }; »
        } »
        export { «array
          a,
        }; »
        """,
    "one fold for each clause": """
        async function* f() { «method
          if (a) { «if
            x() »
          } else if (b) { «if
            y() »
          } else { «else
            z()
          } »
          try { «try
            x() »
          } catch { «catch
            y() »
          } finally { «finally
            z()
          } »
          for await (const a of b) { «loop
            x(/[{]/, ` «string
              ${a} } // region
            `) »
          } »
          switch (a) { «switch
            case 1: «case
              break »
            default: { «case
              y()
            } »
          } »
        } »
        """,
    "functions in variables, and callbacks": """
        export const f = async (a) => { «method
          await load(a).then((b) => { «lambda
            x(b); »
          }).catch(function () { «lambda
            y();
          }); »
          return { «object
            list: [ «array
              1,
            ], »
            go() { «method
              x( «arguments
                1,
              ); »
            }, »
          }; »
        }; »
        """,
    "a wrapped signature inside a call": """
        const parse = wrap(function (
          a,
          b,
        ) { «lambda
          x();
        }); »
        """,
    "describe and it": """
        describe("a", () => { «type
          beforeEach(() => { «lambda
            x();
          }); »
          describe.skip("b", function () { «type
            it("works", async () => { «lambda
              x();
            }); »
          }); »
        }); »
        """,
    "fold markers": """
        //#region Things «section
        const a = "//#endregion";
        //#endregion »
        """,
}

SCRIPTS = {
    "CommonJS": """
        "use strict";
        const a = require("a"); «imports
        const { b } = require("b").c.d;
        var log = require("debug")("a"); »
        const other = required("a");

        A.prototype.go = function () { «method
          x();
        }; »
        exports.settings = { «object
          a: 1,
        }; »
        module.exports = { «type
          create(context) { «method
            x();
          }, »
        }; »
        """,
    "wrapper functions": """
        (function () { «type
          function f() { «method
            x();
          } »
        })(); »
        !function () { «type
          x();
        }(); »
        (function () { «type
          x(); »
        }).call(this);
        (function (root, factory) { «type
          root.a = factory(); »
        }(this, (function () { «type
          x();
        }))); »
        define(["a"], function (a) { «type
          x();
        }); »
        """,
}

COMPONENT = """
    export function List({ items }) { «method
      useEffect(() => { «lambda
        load(); »
      }, [items]);
      return (
        <ul className="a"> «element
          Don't {items.map((item) => ( «arguments
            <Item «element
              key={item}
            /> » »
          ))}
        </ul> »
      );
    } »
    """

TYPES = """
    namespace a.b { «type
      export interface A<T> extends B { «type
        options: { «anonymous
          x: number;
        }; »
      } »
      export enum Colour { «type
        Red,
      } »
      type C = { «type
        x: number;
      }; »
    } »
    declare module "a" { «type
      function f(): void;
    } »
    @Component({ «object
      selector: "a",
    }) »
    abstract class D { «type
      @Input()
      f(
        a: number,
      ): void { «method
        interface Local { «class
          x: number;
        } »
      } »
    } »
    """

FLOW = """
    // @flow
    export type Props = {| «type
      +name: ?string,
      ...Others,
    |}; »
    export function f<T: Node>(a: ?T, b: Array<?number>): ?T { «method
      if ((a: any).b) { «if
        return <A />;
      } »
    } »
    const g = function (a: string): string[] { «method
      x();
    }; »
    """

AROUND = """
    describe("a", () => {{ «type
      function before() {{ «method
        x();
      }} »
      it("b", () => {{ «lambda
        {}
        x();
      }}); »
      function after() {{ «method
        y(`${{a}} text`);
      }} »
    }}); »
    """
HALF_TYPED = ["x(a,", "a = [1,", "a = {b: 1,", "x(a));", "if (a ==", "a?.", "x('unclosed", "x(`unclosed", "/* never"]


@pytest.mark.parametrize("language", JAVASCRIPT + TYPESCRIPT)
@pytest.mark.parametrize("name", SHARED)
def test_folds_are_as_marked(name, language):
    check(SHARED[name], language)


@pytest.mark.parametrize("language", JAVASCRIPT)
@pytest.mark.parametrize("name", SCRIPTS)
def test_older_kinds_of_module(name, language):
    check(SCRIPTS[name], language)


@pytest.mark.parametrize("language", [*JAVASCRIPT, "typescriptreact"])
def test_markup_and_hooks(language):
    check(COMPONENT, language)


@pytest.mark.parametrize("language", TYPESCRIPT)
def test_types_namespaces_and_decorators(language):
    check(TYPES, language)


def test_a_cast_is_no_markup():
    check("function f() { «method\n  return <T>a;\n} »\nfunction g() { «method\n  x();\n} »", "typescript")


@pytest.mark.parametrize("language", JAVASCRIPT)
def test_flow_types(language):
    check(FLOW, language)


@pytest.mark.parametrize("language", ["javascript", *TYPESCRIPT])
@pytest.mark.parametrize("statement", HALF_TYPED)
def test_half_typed_code_folds_as_usual(statement, language):
    check(AROUND.format(statement), language)

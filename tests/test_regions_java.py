import pytest

from autofold.text.regions import RegionOptions
from marked import check, folds_of, unmarked
from promises import read

CASES = {
    "header, imports and documentation": """
        /* «header
         * Copyright
         */ »
        package a;

        import a.B; «imports
        // why
        import a.C;

        import static a.D.e; »

        /** «doc
         * What it is.
         */ »
        class A { «type
        } »
        """,
    "a licence after the package": """
        package a;
        /** «header
         * Licensed under MIT.
         */ »
        import a.B;
        class A {}
        """,
    "documentation in a file with no package": """
        /** «doc
         * What it is.
         */ »
        class A {}
        """,
    "one fold for each clause": """
        class A { «type
          void f() { «method
            if (a) { «if
              x(); »
            } else if (b) { «if
              y(); »
            } else { «else
              z();
            } // a comment is not code »
            try (var in = open()) { «try
              x(); »
            } catch (E e) { «catch
              y(); »
            } finally { «finally
              z();
            } »
            do { «loop
              x(); »
            } while (c);
          } »
        } »
        """,
    "a member on another's closing line": """
        class A { «type
          void a() { «method
            x(); »
          }void b() { «method
            y();
          } »
        } »
        """,
    "a switch inside a case": """
        class A { «type
          void f() { «method
            switch (a) { «switch
              case 0:
              case 1: «case
                switch (b) { «switch
                  case 2: «case
                    x(); »
                  default: y();
                } »
                break; »
              default: { «case
                z();
              } »
            } »
            int n = switch (a) { «switch
              case 1 -> { «case
                yield 2;
              } »
              default -> 3;
            }; »
          } »
        } »
        """,
    "annotations above one-liners": """
        @Deprecated
        class A { «type
          @Override
          void f() { x(); }
          @Deprecated
          class B {}
        } »
        """,
    "fields that hold code": """
        class A { «type
          Runnable r = new Runnable() { «anonymous
            public void run() { «method
              x();
            } »
          }; »
          Runnable s = wrap(() -> { «lambda
            x();
          }); »
          Map m = new HashMap() {{ «anonymous
            put(1, 2);
          }}; »
        } »
        """,
    "arrays, enum bodies, initializers, records and text blocks": '''
        enum A { «type
          ONE { «anonymous
            int x;
          }, »
          TWO;
          static int[] xs = { «array
            1, '{', "}/*".length(),
          }; »
          static { «initializer
            x();
          } »
          { «initializer
            y();
          } »
          record R(int x) { «class
            R { «constructor
              check(x);
            } »
          } »
          String s = """ «string
            { /* \\""" //region
            """; »
        } »
        ''',
    "runs of line comments": """
        class A { «type
          /// One doc «doc
          /// comment. »
          // A plain «comment
          // one. »
          int x; // These two
          int y; // trail code.
          // Alone.
        } »
        """,
    "fold markers": """
        class A { «type
          // region Outer «section
          //#region Inner «section
          int x;
          //#endregion »
          // <editor-fold desc="Third"> «section
          String s = "// endregion";
          // </editor-fold> »
          // endregion »
          // region Crosses a brace
          void f() { «method
            // endregion
          } »
        } »
        """,
    "wrapped signatures and lone braces": """
        class A
            extends B «type
        {
          A(int a,
            int b) { «constructor
            x();
          } »
          void f(int a,
                 int b)
              throws E «method
          {
            if (a) «if
            {
              x();
            } »
            else «else
            {
              y();
            } »
            { «block
              z();
            } »
          } »
        } »
        """,
    "a compact source file": """
        void main() { «method
          x();
        } »
        """,
    "module-info": """
        module a.b { «type
          requires c;
        } »
        """,
    "package-info": """
        /* «header
         * Copyright
         */ »
        /** «doc
         * What the package is for.
         */ »
        package a;
        """,
    "an empty file": "",
    "a class closed with a parenthesis": """
        class A { «type
          void a() { «method
            x();
          } »
          void b() { «method
            y();
          } » »
        )
        """,
    "a method's missing brace": """
        class A { «type
          void a() { «method
            x(); »

          /** «doc
           * Intact.
           */ »
          void b() { «method
            y();
          } »
        } »
        """,
    "a block's missing brace": """
        class A { «type
          void a() { «method
            if (c) { «if
              x(); »
            y();
          } »
          void b() { «method
            y();
          } »
        } »
        """,
    "a brace too many": """
        class A { «type
          void a() { «method
            if (c)
              x();
            }
          } »
          void b() { «method
            y();
          } »
        } »
        """,
    "a missing brace below sloppy indentation": """
        class A { «type
          void a() { «method
            if (c) { «if
          x();
            } »
          y();
          } »
          void b() { «method
            y(); »
          void c() { «method
            y();
          } »
        } »
        """,
    "a brace too many below sloppy indentation": """
        class A { «type
          void a() { «method
            x();
              } »
          void b() { «method
            if (c)
              y();
            }
          } »
        } »
        """,
    "two types, the first unclosed": """
        class A { «type
          void a() { «method
            x();
          } » »
        class B { «type
          void b() { «method
            y();
          } »
        } »
        """,
}

AROUND = """
    {top}
    class A {{ «type
      void before() {{ «method
        x();
      }} »
      {head} {{ «{kind}
        {statement}
      }} »
      void after() {{ «method
        y();
      }} »
    }} »
    """
ODDITIES = [
    {"head": "void f(String @N ... xs)"},
    {"top": "import module a.b;"},
    {"head": "A(int n)", "kind": "constructor", "statement": "check(n); super(n);"},
    {"statement": "switch (o) { case A _, B _ -> x(); }"},
    {"statement": "switch (o) { case p.R(var x) -> x(); }"},
    {"statement": r'String s = "\u005c""; x("{");'},
    {"statement": 'x("unclosed);'},
    {"statement": "x('unclosed);"},
    {"statement": "x(a,"},
    {"statement": "if (a =="},
    {"statement": "list.stream()."},
    {"statement": "/* never closed"},
    {"statement": 'x("""'},
    {"statement": 'x("a\u2028b");\f int größe = 变量;'},
]


@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_folds_are_as_marked(name, line_end):
    check(CASES[name], "java", line_end=line_end)


@pytest.mark.parametrize("oddity", ODDITIES, ids=str)
def test_newer_and_half_typed_code_folds_as_usual(oddity):
    check(AROUND.format(**{"top": "", "head": "void f()", "kind": "method", "statement": "x();", **oddity}), "java")


def test_fields_and_signatures_fold_only_when_asked():
    marked = """
        class A { «type
          int a; «fields
          // b
          int b; »
          void f(int a, «signature
                 int b,
                 int c); »
          void g(int a, «signature
                 int b, »
                 int c) { «method
            x();
          } »
        } »
        """
    check(marked, "java", RegionOptions(fields=True, signatures=True))
    assert [kind for _, _, kind in folds_of(unmarked(marked), "java")] == ["type", "method"]


def test_a_section_that_holds_members_belongs_to_the_outline():
    reading = read("class A {\n//region R\nvoid f() {\nx();\n}\n//endregion\n}")
    assert reading.regions.outline.tolist() == [True, True, False]

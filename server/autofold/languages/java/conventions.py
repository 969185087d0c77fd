"""How Java projects are laid out."""

from autofold.syntax.conventions import CAPITALISED_NAME, Conventions, Scope

CONVENTIONS = Conventions(
    scope=Scope.CLAUSE,
    has_submodules=True,
    reference=CAPITALISED_NAME,
    build_files=["pom.xml", "build.gradle", "build.gradle.kts", "build.xml", "build.sbt", ".project"],
    output_folders=["target", "build", "out", "bin"],
    tests=r"/Test[A-Z][^/]*+$|(?:Tests?|TestCase|IT|Benchmark)\.\w++$",
    test_libraries=("org.junit.", "junit.", "org.testng.annotations.", "org.openjdk.jmh."),
    parameter=r"(?>(?:@[\w.]++(?:\([^()]*+\))? ?|final )*)(?P<type>.*[^\w$])(?P<names>[\w$]++)",
    has_overloads=True,
    has_implicit_self=True,
)

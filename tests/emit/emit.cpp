// Emitted programs run as they are. tests/real does the same for Rust, and checks times.
#include <weft/emit.hpp>
#include <weft/process.hpp>

#include <support/catch.hpp>
#include <support/files.hpp>
#include <support/skip.hpp>

using namespace weft;
using namespace weft::scenario;
using test::has_text;

namespace {

constexpr std::string_view awkward_output = R"text(it's "quoted" \n \\ \
{} {0} {{ }} ${x} `tick` %d %% %s
??/ */ /* """ ''' )" \u0041 \x41
안녕 🧵 naïve

"}); process.exit(3); //
5
4
3
2
1
caught
tab	inside
ok
)text";

void check_awkward(const Finished& finished) {
    INFO(finished.err);
    CHECK(finished.status == 0);
    CHECK(finished.out == awkward_output);
}

Finished run_awkward(const std::string& interpreter, std::string_view language) {
    const test::ScratchFolder folder;
    const Program program = load(test::source_path("tests/emit/awkward.scenario"));
    test::write_file(folder / "program", emit(program, language));
    return run_process({.arguments = {interpreter, folder / "program"}});
}

}  // namespace

TEST_CASE("names and text stay text in JavaScript") {
    if (test::needs_program("node")) check_awkward(run_awkward("node", "js"));
}

TEST_CASE("names and text stay text in Python") {
    if (test::needs_program("python3")) check_awkward(run_awkward("python3", "python"));
}

TEST_CASE("names and text stay text in C++") {
    check_awkward(run_process({.arguments = {test::built_program("emitted_awkward")}}));
}

TEST_CASE("every statement runs in C++, and a failed main is exit 1") {
    const Finished run = run_process({.arguments = {test::built_program("emitted_statements")}});
    CHECK(run.out == "slow left\ncaught\nslow left\nquick\ncaught\nslow left\ncaught\nmain left\n");
    CHECK(run.status == 1);
}

TEST_CASE("a program has only the helpers that it uses") {
    CHECK(emit(parse("fn main\n print hi"), "js") ==
          "// Run with: node program.js\n\n"
          "async function main() {\n  console.log(\"hi\");\n}\n\nmain();\n");
}

TEST_CASE("JavaScript refuses a cancel, by its line") {
    const Program program = parse("fn f\nfn main\n t = spawn f\n cancel t", "a.scenario");
    CHECK_THROWS_WITH(emit(program, "js"), has_text("a.scenario:4: JavaScript cannot cancel"));
    CHECK_THROWS_WITH(emit(program, "cobol"), has_text("choose js, python, rust or cpp"));
}

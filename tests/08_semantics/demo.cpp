#include <weft/process.hpp>

#include <support/catch.hpp>
#include <support/files.hpp>

using namespace weft;
using test::has_text;

TEST_CASE("the demo shows three orders, and Hello/World in each language", "[demo]") {
    const Finished demo = run_process({.arguments = {test::built_program("demo_08")}});
    CHECK(demo.status == 0);
    CHECK_THAT(demo.out,
               has_text("node     A B C main\nasyncio  main B C A\ntokio    main C A B\n"));
    CHECK_THAT(demo.out, has_text("JavaScript: a call                      Hello 0, World 1000"));
    CHECK_THAT(demo.out, has_text("blocking sleeps    World 1000, Hello 1000; ok at 2000"));
}

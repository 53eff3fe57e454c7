// One small scenario for each rule of the three schedulers.
#include <fingerprint.hpp>
#include <weft/semantics.hpp>

#include <support/catch.hpp>

#include <set>

using namespace weft;

namespace {

const std::string helpers = R"(
fn quick
fn bad
  throw
fn timer
  sleep 100
  print timer
fn slow
  sleep 200
  print slow
fn hello
  print hello
fn hog
  block 300
fn main
)";

// What a program with this main prints, and when.
std::string on(std::string_view runtime, const std::string& main) {
    return summary(semantics::run_model(scenario::parse(helpers + main), runtime));
}

}  // namespace

TEST_CASE("node runs the microtasks that microtasks queue before it waits", "[08.2]") {
    CHECK(on("node",
             "t = spawn timer\n a = call quick\n await a\n print one\n"
             "b = call quick\n await b\n print two\n await t") ==
          "one 0, two 0, timer 100; ok at 100");
}

TEST_CASE("node dies of a failed promise that has no reaction", "[08.2]") {
    CHECK(on("node", "b = call bad\n print before\n sleep 100\n print after") ==
          "before 0; error at 0");
}

TEST_CASE("node forgives a failure that is handled later in the same drain", "[08.2]") {
    CHECK(on("node",
             "b = call bad\n q = call quick\n await q\n r = call quick\n await r\n"
             "try await b\n sleep 100\n print alive") == "caught 0, alive 100; ok at 100");
}

TEST_CASE("asyncio waits for a timer only when nothing is ready", "[08.3]") {
    CHECK(on("asyncio", "t = spawn timer\n yield\n yield\n print back\n await t") ==
          "back 0, timer 100; ok at 100");
}

TEST_CASE("asyncio's last turn does not wait", "[08.3]") {
    CHECK(on("asyncio", "t = spawn timer\n yield\n print end") == "end 0; ok at 0");
}

TEST_CASE("asyncio's turn runs only what was queued when it began", "[08.3]") {
    INFO("A due timer joins the queue in one turn, and its task runs in the next.");
    CHECK(on("asyncio",
             "t = spawn timer\n yield\n block 200\n yield\n print one\n yield\n"
             "print two\n yield\n print three\n await t") ==
          "one 200, two 200, timer 200, three 200; ok at 200");
}

TEST_CASE("tokio polls the operands that come after a pending one", "[08.4]") {
    CHECK(on("tokio", "a = call slow\n b = call timer\n all a b\n print both") ==
          "timer 100, slow 200, both 200; ok at 200");
}

TEST_CASE("tokio stops polling at the operand that decides", "[08.4]") {
    CHECK(on("tokio", "a = call quick\n b = call hello\n race a b\n print over") ==
          "over 0; ok at 0");
    CHECK(on("tokio", "a = call bad\n b = call hello\n try all a b") == "caught 0; ok at 0");
}

TEST_CASE("tokio's timeout fails once its limit has passed", "[08.4]") {
    CHECK(on("tokio", "w = call slow\n try timeout 100 w") == "caught 100; ok at 100");
}

TEST_CASE("tokio's timeout polls its work before it looks at its limit", "[08.4]") {
    CHECK(on("tokio", "h = spawn hog\n w = call timer\n try timeout 200 w\n print over") ==
          "timer 300, over 300; ok at 300");
}

TEST_CASE("the fingerprint tells the three runtimes apart without order or time", "[08.6]") {
    const scenario::Program program = scenario::parse(fingerprint);
    std::set<std::multiset<std::string>> outputs;
    std::string seen;
    for (const std::string_view runtime : semantics::runtimes) {
        const scenario::Result result = semantics::run_model(program, runtime);
        if (!result.cannot_run.empty()) FAIL(result.cannot_run);
        if (!result.races.empty()) FAIL("it must not be a race: " << result.races.front().why);
        std::multiset<std::string> lines;
        for (const scenario::Event& event : result.events) lines.insert(event.text);
        outputs.insert(lines);
        seen += std::string(runtime) + ": " + summary(result) + "\n";
    }
    INFO(seen << "Two of them print the same lines, if order and time are left aside.");
    CHECK(outputs.size() == 3);
}

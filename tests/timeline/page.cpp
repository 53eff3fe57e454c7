// The step-through page, in headless Chromium.
#include <unistd.h>

#include <support/catch.hpp>
#include <support/skip.hpp>
#include <weft/json.hpp>
#include <weft/process.hpp>

#include "runs.hpp"

namespace weft::test {
namespace {

// Opens the page of `work` and presses each key in turn (see visitor.js). Returns what each column
// showed at first, and after each press. Any console message fails the test.
Json::Array visit(const std::function<void(Timeline&)>& work, const Json::Array& keys) {
    const ScratchFolder folder;
    write_file(folder / "t.html", drawn("t.html", work) + "<script>" +
                                      read_file(source_path("tests/timeline/visitor.js")) +
                                      "visit(" + Json{keys}.dump() + ");</script>");
    Command browser{{"chromium", "--headless", "--disable-gpu", "--no-first-run",
                     "--disable-background-networking", "--disable-component-update",
                     "--disable-sync", "--disable-dev-shm-usage", "--enable-logging=stderr",
                     "--user-data-dir=" + (folder / "profile").string(), "--dump-dom",
                     "file://" + (folder / "t.html").string()}};
    if (geteuid() == 0) browser.arguments.emplace_back("--no-sandbox");
    const Finished finished = run_process(browser, std::chrono::minutes{5});
    REQUIRE_THAT(finished.err, !has_text(":CONSOLE"));
    REQUIRE(finished.status == 0);
    const std::string_view out = finished.out;
    const auto start = out.find("<xmp>") + std::string_view{"<xmp>"}.size();
    return Json::parse(out.substr(start, out.rfind("</xmp>") - start)).array();
}

std::string shown(const Json& view, std::string_view part, std::size_t column = 0) {
    return view.array().at(column).at(part).string();
}

TEST_CASE("stepping two runs side by side changes what is shown") {
    if (!needs_program("chromium")) return;
    const auto views = visit(
        [](Timeline& timeline) {
            const auto first = timeline.record("hello");
            hello_world();
            const auto second = timeline.record("steal");
            a_steal();
        },
        {"ArrowRight", 5, "p", "End", "ArrowLeft", "Home"});
    CHECK(shown(views[0], "sentence") == "main is created.");
    CHECK(shown(views[1], "ready queue") == "main");

    CHECK(shown(views[2], "waiting") == "main: sleep");
    CHECK(shown(views[2], "ready queue") == "print_hello");
    CHECK(shown(views[2], "sentence", 1) == "Worker 1 steals child from worker 0.");
    CHECK(shown(views[2], "queue of worker 0", 1).empty());
    CHECK(shown(views[2], "queue of worker 1", 1) == "child: stolen");

    CHECK(shown(views[3], "timers") == "main: timer for 1 s");
    CHECK(shown(views[3], "output") == "Hello");
    CHECK_THAT(shown(views[3], "line"), has_text(R"(report(print, 0, 0, "Hello")"));
    CHECK(shown(views[3], "pending I/O", 1) == "child: read");
    CHECK(shown(views[3], "cursor") != shown(views[2], "cursor"));

    CHECK(shown(views[4], "output") == "Hello|World");
    CHECK(shown(views[4], "timers").empty());
    CHECK(shown(views[5], "sentence") == "main prints “World”.");
    CHECK(views[6] == views[0]);
}

TEST_CASE("the page shows markup as text, and a scenario's own line") {
    if (!needs_program("chromium")) return;
    const Json last = visit(awkward_run, {"End"}).back();
    for (const char* part : {"output", "line", "running", "sentence"}) {
        CHECK_THAT(shown(last, part), has_text("</script><b id=\"x\">&amp; @@data@@"));
    }
}

TEST_CASE("the page steps to the end of 100,000 events") {
    if (!needs_program("chromium")) return;
    const auto views = visit([](Timeline&) { many_tasks(20'000); }, {"End", "ArrowLeft"});
    CHECK(shown(views[1], "sentence") == "tick #20000 finishes.");
    CHECK(shown(views[2], "running") == "tick #20000");
}

}  // namespace
}  // namespace weft::test

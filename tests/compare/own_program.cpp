// weft compare on a reader's own C++.
#include <weft/json.hpp>

#include "compare.hpp"

using namespace weft;
using namespace weft::test;

namespace {

struct OwnFile {
    Finished run(const std::string& source, std::vector<std::string> flags) const {
        write_file(folder / "my program.cpp", source);
        flags.insert(flags.begin(), "my program.cpp");
        return compare_with(flags, folder.path());
    }

    ScratchFolder folder;
};

}  // namespace

TEST_CASE_METHOD(OwnFile, "what --emit cpp prints runs as it is, and can be drawn") {
    const Finished finished =
        run(compare_with({"spawn_order", "--emit", "cpp"}).out,
            {"--as", "reactor", "--json", "--timeline", "run.html", "--limit", "120"});
    INFO(finished.err);
    REQUIRE(finished.status == 0);
    const Json trace = Json::parse(finished.out);
    std::vector<std::string> lines;
    for (const Json& event : trace.at("events").array()) lines.push_back(event.at("text").string());
    CHECK(lines == std::vector<std::string>{"main", "first", "second", "inner", "main ends"});
    CHECK(trace.at("outcome").string() == "ok");
    CHECK_THAT(read_file(folder / "run.html"), has_text("my program.cpp on reactor"));
}

TEST_CASE_METHOD(OwnFile, "all output is shown, and a stage that goes wrong spoils no other") {
    const Finished finished = run(R"(
#include <iostream>
#include <weft/callback.hpp>
#include <weft/coro.hpp>
#include <weft/global_queue.hpp>
#include <weft/pool_driver.hpp>
#include <weft/promise.hpp>
#include <weft/round_robin.hpp>
#include <weft/work_stealing.hpp>
using namespace weft;
static Coro<> main_task() {
    weft::print("by print");
    std::printf("by printf\n");
    std::cout << "by cout\n";
    Runtime* runtime = &this_loop->runtime();
    if (dynamic_cast<PoolDriver*>(&this_loop->driver())) std::abort();
    if (dynamic_cast<GlobalQueue*>(runtime)) throw std::runtime_error("my mistake");
    while (dynamic_cast<RoundRobin*>(runtime)) std::puts("again");
    Promise<> never_set;
    if (dynamic_cast<WorkStealing*>(runtime)) co_await never_set.future();
    std::printf("no line end");
})",
                                  {"--limit", "120"});
    const std::string out = flat(finished.out);
    INFO(finished.err);
    CHECK(finished.status == 1);
    check_fits(finished.out);
    for (const char* part :
         {"by print ", "by printf", "by cout", "no line end", "proactor-pool: crashed: Aborted",
          "main_task failed: my mistake", "round-robin: stopped at the limit of 100000 lines",
          "work-stealing: main_task failed:"}) {
        CHECK_THAT(out, has_text(part));
    }
}

TEST_CASE_METHOD(OwnFile, "a program that never ends is stopped") {
    const Finished finished =
        run("#include <weft/sleep.hpp>\n#include <weft/coro.hpp>\n"
            "weft::Coro<> main_task() { co_await weft::sleep(std::chrono::hours{1}); }",
            {"--as", "reactor", "--limit", "0.2"});
    CHECK(finished.status == 1);
    CHECK_THAT(finished.out, has_text("reactor: still running after 0.2 s"));
}

TEST_CASE_METHOD(OwnFile, "a file that does not build gives the compiler's words") {
    const Finished finished = run("\nint broken = ;\n", {});
    CHECK(finished.status == 1);
    CHECK(finished.out.empty());
    CHECK_THAT(finished.err, has_text("my program.cpp:2:"));
    CHECK_THAT(finished.err, has_text("my program.cpp does not build"));
}

TEST_CASE_METHOD(OwnFile, "a file without main_task is told what to define") {
    CHECK_THAT(run("int main() {}\n", {}).err, has_text("must define `weft::Coro<> main_task()`"));
}

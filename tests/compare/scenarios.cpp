// weft compare on scenarios, from the command line.
#include <support/each_stage.hpp>
#include <weft/json.hpp>

#include "compare.hpp"

using namespace weft;
using namespace weft::test;

TEST_CASE("with no name it shows Hello/World three ways, the same every time") {
    const Finished first = compare_with({});
    CHECK(first.status == 0);
    CHECK(first.err.empty());
    check_fits(first.out);
    CHECK_THAT(flat(first.out),
               has_text("│ blocking │ threads │ event-loop │ global-queue │ node"));
    CHECK_THAT(flat(first.out),
               has_text("│ 0 s Hello │ 0 s Hello │ 1 s World │ 0 s Hello │ 0 s Hello"));
    CHECK(first.out.find('\x1b') == std::string::npos);
    CHECK(compare_with({}).out == first.out);
}

TEST_CASE("the first line at which columns part is marked, and the rule is named") {
    const std::string out = flat(compare_with({"bar", "--as", "reactor,asyncio,node"}).out);
    CHECK_THAT(out, has_text("reactor │ node asyncio │"));
    CHECK_THAT(out, has_text("▶ 0 s another starts │ 0 s something starts"));
    CHECK_THAT(out, has_text("▶ On reactor, a call starts only when it is waited for; on node,"));
}

TEST_CASE("one --as with --json prints one trace, and a race goes to standard error") {
    const Finished certain = compare_with({"hello_spawn", "--as", "work-stealing", "--json"});
    CHECK(Json::parse(certain.out) == Json::parse(R"({"events": [{"at_ms": 0, "text": "Hello"},
        {"at_ms": 1000, "text": "World"}], "total_ms": 1000, "outcome": "ok"})"));
    CHECK(certain.err.empty());

    const Finished racy = compare_with({"hello_spawn_after", "--as", "threads", "--json"});
    CHECK(Json::parse(racy.out).at("events").array().size() == 3);
    CHECK_THAT(racy.err, has_text("threads: a race."));
    CHECK_THAT(compare_with({"hello_spawn_after"}).out, has_text("threads *"));
}

TEST_CASE("every built-in scenario gives the traces recorded from the real runtimes") {
    const Json list = Json::parse(compare_with({"--list", "--json"}).out);
    CHECK(list.array().size() > 50);
    for (const Json& entry : list.array()) {
        if (entry.at("kind").string() != "scenario") continue;
        const std::string& name = entry.at("name").string();
        INFO(name);
        CHECK(Json::parse(compare_with({name, "--as", "node,asyncio,tokio", "--json"}).out) ==
              Json::parse(read_file(source_path("tests/scenarios/" + name + ".json"))));
    }
    check_fits(compare_with({"--list"}).out);
}

TEST_CASE("a column that cannot express a statement says so, and the rest are shown") {
    const Finished shown = compare_with({"cancel_sleeping_task"});
    CHECK(shown.status == 0);
    CHECK_THAT(flat(shown.out), has_text("blocking, threads and futures: cannot express `cancel`"));
    CHECK_THAT(shown.out, has_text("cancel sent"));
}

TEST_CASE("long, wide and hostile text stays text, within 100 columns") {
    const ScratchFolder folder;
    std::string wide;
    for (int count = 0; count < 500; ++count) wide += "語🚀";
    const std::string name(150, 'f');
    write_file(folder / "\x1b[2J.scenario", "# " + wide + "\nfn " + name + "\nprint " + wide +
                                                "\nblock 100\nfn main\nt = spawn " + name +
                                                "\nprint \x1b[31m{}%s\nsleep 300\nprint " + wide +
                                                "\nawait t\n");
    const Finished shown = compare_with({"\x1b[2J.scenario"}, folder.path());
    INFO(shown.err);
    CHECK(shown.status == 0);
    check_fits(shown.out);
    CHECK(shown.out.find('\x1b') == std::string::npos);
    CHECK_THAT(shown.out, has_text("[31m{}%s"));
}

TEST_CASE("of a long output, the lines around the parting are shown") {
    const ScratchFolder folder;
    std::string source = "fn f\nprint child\nfn main\n";
    for (int line = 0; line < 1000; ++line) source += "print same\n";
    write_file(folder / "long", source + "t = spawn f\nprint parent\nawait t\n");
    const Finished shown = compare_with({"long", "--as", "blocking,reactor"}, folder.path());
    CHECK_THAT(flat(shown.out), has_text("… 980 more"));
    CHECK_THAT(flat(shown.out), has_text("▶ 0 s child │ 0 s parent"));
}

TEST_CASE("names may be typed in any case, with spaces or in several flags") {
    CHECK(compare_with({"Hello_Call", "--as", " Node, REACTOR,", "--as", "node"}).out ==
          compare_with({"hello_call", "--as", "node,reactor"}).out);
}

TEST_CASE("a wrong call is refused with its cause") {
    const auto refusal = [](std::vector<std::string> arguments) {
        const Finished finished = compare_with(std::move(arguments));
        CHECK(finished.status == 2);
        CHECK(finished.out.empty());
        return finished.err;
    };
    CHECK_THAT(refusal({"nothing"}), has_text("--list"));
    CHECK_THAT(refusal({"foo", "--as", "go"}), has_text("work-stealing"));
    CHECK_THAT(refusal({"downloads", "--as", "node"}), has_text("--as node"));
    CHECK_THAT(refusal({"downloads", "--emit", "js"}), has_text("needs a scenario"));
    CHECK_THAT(refusal({"foo", "--real", "--as", "reactor"}), has_text("--real-time"));
    CHECK_THAT(refusal({"foo", "--json", "--timeline", "-"}), has_text("standard output"));
}

TEST_CASE("a mistake in a scenario gives file, line and cause") {
    const ScratchFolder folder;
    write_file(folder / "bad.scenario", "fn main\n  await t\n");
    const Finished finished = compare_with({"bad.scenario"}, folder.path());
    CHECK(finished.status != 0);
    CHECK_THAT(finished.err, has_text("bad.scenario:2: "));
}

TEST_CASE("a timeline has the scenario's names, on threads and on loops") {
    for (const std::string stage : {"threads", "futures", "event-loop", "work-stealing", "node"}) {
        const std::string out = compare_with({"hello_spawn", "--as", stage, "--timeline", "-"}).out;
        CHECK_THAT(out, has_text("hello_spawn on " + stage + ": 1 s"));
        CHECK_THAT(out, has_text("\nprint_hello "));
    }
}

TEST_CASE("--real shows the real runtime beside its model") {
    if (!needs_program("python3")) return;
    const std::string out = compare_with({"exit_one_more_turn", "--as", "asyncio", "--real"}).out;
    CHECK_THAT(out, has_text("asyncio (real)"));
    CHECK_THAT(out, has_text("(real) is Python 3"));
}

TEST_CASE("an installed copy builds for --real in the user's cache, and not beside itself") {
    if (!needs_program("python3")) return;
    const ScratchFolder folder;
    const std::string installed = folder / "libexec/weft/weft-compare";
    std::filesystem::create_directories(folder / "libexec/weft");
    std::filesystem::copy_file(built_program("weft-compare"), installed);
    const Finished finished =
        run_process({{installed, "exit_one_more_turn", "--as", "asyncio", "--real"},
                     {"XDG_CACHE_HOME=" + (folder / "cache").string()}});
    CHECK_THAT(finished.out, has_text("(real) is Python 3") && !has_text("! asyncio"));
    CHECK(exists(folder / "cache/weft/real"));
    CHECK_FALSE(exists(folder / "libexec/real"));
}

TEST_CASE("where io_uring is refused, that stage says so and the rest still run") {
    const auto refused = [](std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(),
                         {built_program("without-uring"), built_program("weft-compare")});
        return run_process({arguments});
    };
    for (const char* program : {"hello_call", "slow_write"}) {
        const Finished shown = refused({program, "--as", "proactor-uring,work-stealing"});
        CHECK(shown.status == 0);
        CHECK_THAT(shown.out, has_text("! proactor-uring: io_uring"));
        CHECK_THAT(shown.out, has_text("  work-stealing"));
    }
    const Finished alone = refused({"hello_call", "--as", "proactor-uring", "--json"});
    CHECK(alone.status == 1);
    CHECK_THAT(alone.err, has_text("io_uring"));
}

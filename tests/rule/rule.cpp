#include <weft/rule.hpp>
#include <weft/scenario/random.hpp>
#include <weft/semantics.hpp>

#include <support/catch.hpp>
#include <support/files.hpp>

using namespace weft;
using namespace weft::scenario;
using semantics::run_model;
using test::has_text;

namespace {

Program recorded(const std::string& name) {
    return load(test::source_path("tests/scenarios/" + name + ".scenario"));
}

std::string between(const Program& program, std::string_view a, std::string_view b) {
    return rule_behind(program, {a, run_model(program, a)}, {b, run_model(program, b)});
}

}  // namespace

TEST_CASE("the rule is one sentence, with the statement that it acts on") {
    CHECK(
        between(recorded("hello_call"), "node", "asyncio") ==
        "On node, a call starts at once and runs up to its first wait; on asyncio, it starts only "
        "when it is waited for (line 8: h = call print_hello).");
    CHECK(between(recorded("hello_call"), "tokio", "asyncio").empty());
}

TEST_CASE("each scenario is explained by the rule that it was written to show") {
    const auto [name, a, b, rule] =
        GENERATE(table<std::string, std::string, std::string, std::string>({
            {"spawn_order", "node", "tokio", "a spawned task"},
            {"all_inline_or_tasks", "asyncio", "tokio", "a call in `all` or `race`"},
            {"race_loser_called", "asyncio", "tokio", "the rest of a decided `race`"},
            {"all_error_siblings", "node", "tokio", "a failed `all`"},
            {"timeout_spawned", "asyncio", "tokio", "work past its timeout"},
            {"cancel_swallowed", "asyncio", "tokio", "a cancellation"},
            {"error_observed_late", "node", "asyncio", "a failure that nothing is waiting for"},
            {"exit_with_pending_task", "node", "tokio", "work left when main ends"},
            {"exit_one_more_turn", "asyncio", "tokio", "work left when main ends"},
            {"finished_tasks_cost", "asyncio", "tokio", "what has already finished"},
            {"main_goes_first", "asyncio", "tokio", "outside the run queue"},
            {"main_goes_last", "node", "tokio", "outside the run queue"},
            {"sleep_zero", "asyncio", "tokio", "`sleep 0`"},
            {"timer_batch", "node", "asyncio", "a due timer"},
            {"yield_target", "asyncio", "tokio", "a task that yields"},
        }));
    INFO(name);
    CHECK_THAT(between(recorded(name), a, b), has_text(rule));
    CHECK_THAT(between(recorded(name), b, a), has_text(rule));
}

TEST_CASE("an earlier difference that never shows is not blamed") {
    const Program program = parse(
        "fn quiet\nfn slow\n sleep 300\n print slow\n"
        "fn main\n q = call quiet\n await q\n s = spawn slow\n try timeout 100 s\n sleep 500");
    CHECK_THAT(between(program, "node", "asyncio"), has_text("(line 9: try timeout 100 s)"));
}

TEST_CASE("a total or an outcome that differs alone is explained too") {
    CHECK_THAT(between(parse("fn f\n sleep 100\nfn main\n t = spawn f"), "node", "tokio"),
               has_text("work left when main ends"));
    CHECK_THAT(between(parse("fn f\n throw\nfn main\n t = spawn f\n yield"), "tokio", "node"),
               has_text("(line 2: throw)"));
    CHECK_THAT(between(parse("fn f\n sleep 100\nfn main\n c = call f\n sleep 100\n await c"),
                       "node", "tokio"),
               has_text("a call starts at once"));
}

TEST_CASE("a task held up by a block is put down to that block") {
    // Main is run 0, and print_hello run 1.
    const Result one_thread{.events = {{1000, "World", 10, 0}, {1000, "Hello", 4, 1}},
                            .total_ms = 2000,
                            .steps = {{0, 0, 0},
                                      {0, 0, 1},
                                      {1000, 0, 2},
                                      {1000, 0, 3},
                                      {1000, 1, 0},
                                      {1000, 1, 1},
                                      {2000, 1, 2},
                                      {2000, 0, 4}}};
    const Result two_workers{.events = {{0, "Hello", 4, 1}, {1000, "World", 10, 0}},
                             .total_ms = 1000,
                             .steps = {{0, 0, 0},
                                       {0, 0, 1},
                                       {0, 1, 0},
                                       {0, 1, 1},
                                       {1000, 0, 2},
                                       {1000, 0, 3},
                                       {1000, 1, 2},
                                       {1000, 0, 4}}};
    CHECK_THAT(rule_behind(recorded("hello_spawn_block"), {"event-loop", one_thread},
                           {"work-stealing", two_workers}),
               has_text("On event-loop, a `block` holds the only thread") && has_text("(line 9"));
}

TEST_CASE("nearly every difference in a random program gets a particular rule") {
    int differences = 0;
    int general = 0;
    for (std::uint32_t seed = 0; seed < 150; ++seed) {
        const Program program = parse(random_scenario(seed));
        const auto a = semantics::runtimes[seed % 3];
        const std::string rule = between(program, a, semantics::runtimes[(seed + 1) % 3]);
        differences += rule.starts_with("On ") ? 1 : 0;
        general += rule.find("work that is ready") != std::string::npos ? 1 : 0;
    }
    CHECK(differences > 50);
    CHECK(general * 10 < differences);
}

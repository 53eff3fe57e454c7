// One program, three orders; then Hello/World in each language.
#include <weft/flags.hpp>
#include <weft/rule.hpp>
#include <weft/semantics.hpp>
#include <weft/timeline.hpp>

#include <fmt/format.h>

using namespace weft;
using scenario::Result;

namespace {

constexpr std::string_view three_orders = R"(fn a
  print A
fn b
  print B
fn c
  print C
fn main
  x = call a
  y = spawn b
  z = call c
  print main
  all z x
  await y
)";

std::string hello_world(std::string_view start, std::string_view wait) {
    return fmt::format(
        "fn print_hello\n  print Hello\n  {1} 1000\n"
        "fn main\n  h = {0} print_hello\n  {1} 1000\n  print World\n  await h\n",
        start, wait);
}

Result run(Timeline& timeline, const std::string& title, std::string_view runtime,
           std::string_view source) {
    const auto recording = timeline.record(title, {"scenario", std::string(source)});
    return semantics::run_model(scenario::parse(source), runtime);
}

void show_orders(Timeline& timeline) {
    fmt::print("{}\n", three_orders);
    std::vector<Result> results;
    for (const std::string_view runtime : semantics::runtimes) {
        results.push_back(run(timeline, std::string(runtime), runtime, three_orders));
        fmt::print("{:<8}", runtime);
        for (const scenario::Event& event : results.back().events) fmt::print(" {}", event.text);
        fmt::print("\n");
    }
    const scenario::Program program = scenario::parse(three_orders);
    for (std::size_t i = 1; i < results.size(); ++i) {
        fmt::print("\n{}\n", rule_behind(program, {semantics::runtimes[i - 1], results[i - 1]},
                                         {semantics::runtimes[i], results[i]}));
    }
}

void show_hello(Timeline& timeline) {
    const auto show = [&](const std::string& title, std::string_view runtime,
                          const std::string& source) {
        fmt::print("{:<40}{}\n", title, summary(run(timeline, title, runtime, source)));
    };
    fmt::print("Start print_hello, wait a second, print World, await it. Times are in ms.\n\n");
    show("JavaScript: a call", "node", hello_world("call", "sleep"));
    show("Python: a call", "asyncio", hello_world("call", "sleep"));
    show("Rust: a call", "tokio", hello_world("call", "sleep"));
    show("Rust: tokio::spawn on one thread", "tokio", hello_world("spawn", "sleep"));
    show("Rust: the same, with blocking sleeps", "tokio", hello_world("spawn", "block"));
    fmt::print("\nChapter 15 has the sixth: a spawn on several threads.\n");
}

}  // namespace

int main(int argc, char** argv) {
    Flags flags("weft run 08", "The schedulers of Node, asyncio and Tokio in miniature.");
    std::string part = "all";
    flags.add("part", part, {"all", "orders", "hello"}, "What to show");
    Timeline timeline;
    return timeline.run(flags, argc, argv, [&] {
        if (part != "hello") show_orders(timeline);
        if (part == "all") fmt::print("\n");
        if (part != "orders") show_hello(timeline);
        return 0;
    });
}

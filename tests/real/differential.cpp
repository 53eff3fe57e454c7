// The models against the real runtimes. WEFT_SCENARIOS sets how many random scenarios to try, and
// WEFT_FIRST_SEED where to start.
#include <weft/real.hpp>
#include <weft/scenario/random.hpp>
#include <weft/semantics.hpp>

#include <fmt/format.h>
#include <support/catch.hpp>
#include <support/files.hpp>
#include <support/skip.hpp>

#include <atomic>
#include <cstdlib>
#include <thread>

using namespace weft;
using namespace weft::scenario;

namespace {

constexpr Millis grid = 40;
constexpr int runs_at_once = 10;  // they mostly sleep

std::uint32_t setting(const char* name, std::uint32_t otherwise) {
    const char* value = std::getenv(name);
    return value != nullptr ? static_cast<std::uint32_t>(std::stoul(value)) : otherwise;
}

// The finer rules change between versions, so only those that the models follow are compared.
bool has_modelled_version(const std::string& runtime) {
    const std::string wanted = runtime == "node"      ? "Node"
                               : runtime == "asyncio" ? "Python 3.11"
                                                      : "Tokio 1.24";
    return test::needs(real_version(runtime).starts_with(wanted), wanted);
}

std::string repeated(int count, std::string_view line) {
    std::string text;
    for (int number = 0; number < count; ++number) text += fmt::format(fmt::runtime(line), number);
    return text;
}

// What small random programs do not reach.
std::vector<Program> large_and_awkward_programs() {
    const std::string leaf = "fn leaf\n print leaf\nfn other\n yield\n print other\nfn main\n";
    const std::string tasks = repeated(140, " t{} = spawn leaf\n");
    std::string chain = "fn f0\n yield\n print deep\n";
    for (std::size_t depth = 1; depth + 1 < limits::depth; ++depth) {
        chain += fmt::format("fn f{}\n v = call f{}\n await v\n", depth, depth - 1);
    }
    return {
        load(test::source_path("tests/emit/awkward.scenario")),
        parse("fn main\n print \x1b[31m \x7f \xE2\x80\xAE\xE2\x80\xAC \xE2\x80\xA8 .",
              "control characters"),
        parse(leaf + tasks + " await t0\n print main\n await t139", "61 polls in a row"),
        parse(leaf + tasks + " sleep 40\n o = spawn leaf\n" +
                  repeated(140, " await t{0}\n print {0}\n"),
              "128 finished waits in a row"),
        parse(leaf + repeated(70, " c{} = call other\n") + " race" + repeated(70, " c{}"),
              "a race of 70"),
        parse("fn main\n" + repeated(40, " finally {}\n") + " throw", "40 finally lines"),
        parse(chain + fmt::format("fn main\n v = spawn f{}\n await v", limits::depth - 2),
              "the deepest calls"),
    };
}

std::string texts_of(const Result& result) {
    std::string texts;
    for (const Event& event : result.events) texts += event.text + "\n";
    return texts;
}

// Load can only make a real run late. So a run that differs is repeated ever more slowly, until no
// plausible stall could explain it.
Result run_until_it_agrees(const RealBatch& batch, std::size_t index, const Result& model,
                           const std::string& name, std::atomic<int>& repeats) {
    Measured measured = batch.run(index);
    for (const int slowdown : {2, 4, 8, 32}) {
        if (!first_difference(measured.result, model)) break;
        ++repeats;
        if (measured.on_grid && texts_of(measured.result) != texts_of(model)) {
            // A stall of a whole step can do this, but so can a race that the model missed.
            fmt::print("note: {} printed other lines once: {}\n", name, summary(measured.result));
        }
        measured = batch.run(index, slowdown);
    }
    return measured.result;
}

void check_against_real(const std::string& runtime) {
    if (!has_modelled_version(runtime)) return;
    std::vector<Program> candidates = large_and_awkward_programs();
    const std::size_t fixed = candidates.size();
    const std::uint32_t first = setting("WEFT_FIRST_SEED", 1);
    for (std::uint32_t seed = first; seed < first + setting("WEFT_SCENARIOS", 30); ++seed) {
        candidates.push_back(parse(random_scenario(seed, grid), fmt::format("seed {}", seed)));
    }

    std::vector<Program> programs;
    std::vector<Result> modelled;
    int races = 0;
    for (const Program& program : candidates) {
        Result model = semantics::run_model(program, runtime);
        if (!model.races.empty()) ++races;
        if (!model.races.empty() || !model.cannot_run.empty()) {
            REQUIRE(program.file.starts_with("seed"));
            continue;
        }
        programs.push_back(program);
        modelled.push_back(std::move(model));
    }

    const RealBatch batch(programs, runtime, REAL_CACHE);
    std::vector<Result> real(programs.size());
    std::atomic<std::size_t> next = 0;
    std::atomic<int> repeats = 0;
    std::vector<std::jthread> threads(runs_at_once);
    for (std::jthread& thread : threads) {
        thread = std::jthread([&] {
            for (std::size_t index = next++; index < real.size(); index = next++) {
                real[index] = run_until_it_agrees(batch, index, modelled[index],
                                                  programs[index].file, repeats);
            }
        });
    }
    threads.clear();

    int agreeing = 0;
    for (std::size_t index = 0; index < programs.size(); ++index) {
        INFO(programs[index].file);
        for (const std::string& line : programs[index].lines) UNSCOPED_INFO(line);
        CHECK(summary(modelled[index]) == summary(real[index]));
        if (index >= fixed && !first_difference(modelled[index], real[index])) ++agreeing;
    }
    fmt::print("{}: of {} random scenarios, {} agree and {} are races; {} runs were repeated\n",
               real_version(runtime), candidates.size() - fixed, agreeing, races, repeats.load());
}

}  // namespace

TEST_CASE("the node model does what Node does", "[node]") {
    check_against_real("node");
}

TEST_CASE("the asyncio model does what asyncio does", "[asyncio]") {
    check_against_real("asyncio");
}

TEST_CASE("the tokio model does what Tokio does", "[tokio]") {
    check_against_real("tokio");
}

TEST_CASE("a real run says what Node cannot express") {
    if (!test::needs_program("node")) return;
    const Program program = parse("fn f\nfn main\n t = spawn f\n cancel t");
    CHECK(run_real(program, "node", REAL_CACHE).cannot_run ==
          "JavaScript cannot cancel a promise (line 4)");
}

TEST_CASE("a real run gives the lines and the outcome") {
    if (!test::needs_program("python3")) return;
    const Program program = parse("fn main\n finally last\n print first\n yield\n throw");
    CHECK(summary(run_real(program, "asyncio", REAL_CACHE)) == "first 0, last 0; error at 0");
}

TEST_CASE("a runtime that is not on the PATH is not installed") {
    const char* value = std::getenv("PATH");
    const std::string path = value != nullptr ? value : "";
    setenv("PATH", "/nonexistent", 1);
    std::vector<Result> results;
    for (const auto runtime : semantics::runtimes) {
        results.push_back(run_real(parse("fn main"), runtime, REAL_CACHE));
    }
    setenv("PATH", path.c_str(), 1);
    for (const Result& result : results) CHECK(result.cannot_run.starts_with("not installed"));
}

// weft compare: one program, side by side on every stage and in three other languages.
#include <fmt/format.h>

#include <algorithm>

#include <weft/compare/experiments.hpp>
#include <weft/compare/own_program.hpp>
#include <weft/compare/scenarios.hpp>
#include <weft/emit.hpp>
#include <weft/stages.hpp>
#include <weft/strings.hpp>
#include <weft/terminal.hpp>
#include <weft/watchdog.hpp>

namespace weft::compare {
namespace {

namespace fs = std::filesystem;
using table::Style;

struct Options {
    std::string program;
    Names as;
    std::string emit;
    std::string timeline;
    double limit = 10;  // seconds
    bool json = false;
    bool list = false;
    bool real = false;
    bool real_time = false;
};

// Someone's text, fit for a message.
std::string shown(std::string_view text) {
    return shorten(text, 200);
}

// The columns that --as names, or all that are `allowed`.
Names chosen_columns(const Options& options, const Names& allowed) {
    if (options.as.empty()) return allowed;
    Names chosen;
    for (std::string words : options.as) {
        std::ranges::replace(words, ' ', ',');
        for (std::size_t start = 0, end = 0; start < words.size(); start = end + 1) {
            end = std::min(words.find(',', start), words.size());
            const std::string name = lower(words.substr(start, end - start));
            if (name.empty() || std::ranges::count(chosen, name) > 0) continue;
            if (std::ranges::count(allowed, name) == 0) {
                throw UsageError(
                    fmt::format("--as {}: this program runs as {}", shown(name), listed(allowed)));
            }
            chosen.push_back(name);
        }
    }
    if (chosen.empty()) throw UsageError("--as takes names from " + listed(allowed));
    return chosen;
}

// One trace for one run, and otherwise an object of them. What a trace cannot hold is told apart.
Json traces_of(const Runs& runs) {
    Json::Object traces;
    for (const Run& run : runs) {
        traces.emplace_back(run.name, to_json(run.result));
        const auto tell = [&](const std::string& note) {
            if (!note.empty()) fmt::print(stderr, "{}: {}\n", run.name, shorten(note, 2000));
        };
        for (const scenario::Race& race : run.result.races) tell("a race. " + race.why);
        tell(run.result.cannot_run);
        tell(run.remark);
    }
    return traces.size() == 1 ? traces[0].second : Json(traces);
}

// A column that this machine cannot run is a failure only if nothing else was asked for.
int status_of(const Runs& runs) {
    return std::ranges::all_of(runs, &Run::broken) ? 1 : 0;
}

int print(const Options& options, const std::function<Json()>& json,
          const std::function<void(table::Page&)>& show, int status) {
    table::Page page(wants_colour());
    if (!options.json) show(page);
    if (options.timeline == "-") page.skip_line();
    fmt::print("{}", options.json ? json().dump() + "\n" : page.text());
    return status;
}

int list(const Options& options) {
    table::Table table;
    Json::Array entries;
    const auto add = [&](std::string_view name, const char* kind, const std::string& summary) {
        table.rows.push_back({{{std::string(name), Style::strong}, {summary}}});
        entries.emplace_back(Json::Object{{"name", name}, {"kind", kind}, {"summary", summary}});
    };
    for (const Experiment& each : experiments())
        add(each.name, "measured", std::string(each.summary));
    for (const BuiltInScenario& each : built_in_scenarios()) {
        add(each.name, "scenario", summary_of(each.program()));
    }
    return print(options, [&] { return Json(entries); }, [&](auto& page) { page.add(table); }, 0);
}

ScenarioOptions scenario_options(const Options& options) {
    Names all = all_stages();
    all.insert(all.end(), languages().begin(), languages().end());
    const Names columns = chosen_columns(options, all);
    if (options.real && std::ranges::find_first_of(columns, languages()) == columns.end()) {
        throw UsageError("--real runs " + listed(languages()) +
                         ", and --as names none of them. For the wall clock: --real-time");
    }
    return {columns, options.real_time, options.real};
}

int compare_scenario(const Options& options, const scenario::Program& program, Timeline& timeline) {
    if (!options.emit.empty()) {
        fmt::print("{}", emit(program, options.emit));
        return 0;
    }
    const ScenarioOptions how = scenario_options(options);
    Runs runs = run_everywhere(program, how, timeline);
    if (options.json && how.columns.size() == 1) runs.erase(runs.begin(), runs.end() - 1);
    return print(
        options, [&] { return traces_of(runs); },
        [&](auto& page) { show_scenario(page, program, runs, how); }, status_of(runs));
}

int compare_hello_world(const Options& options, Timeline& timeline) {
    if (options.json || !options.emit.empty()) {
        fmt::print(stderr, "No program was named, so this is {}.\n", hello_names[0]);
        return compare_scenario(options, find_scenario(hello_names[0])->program(), timeline);
    }
    const ScenarioOptions how = scenario_options(options);
    std::vector<Runs> ways;
    for (const std::string_view name : hello_names) {
        ways.push_back(run_everywhere(find_scenario(name)->program(), how, timeline));
    }
    return print(
        options, {}, [&](auto& page) { show_hello_world(page, ways, how); }, status_of(ways[0]));
}

void expect_no_scenario_flags(const Options& options) {
    if (!options.real && options.emit.empty()) return;
    throw UsageError(fmt::format("{} needs a scenario, and {} is a C++ program",
                                 options.real ? "--real" : "--emit", shown(options.program)));
}

int compare_experiment(const Options& options, const Experiment& experiment, Timeline& timeline) {
    expect_no_scenario_flags(options);
    const Measured measured =
        run_experiment(experiment, chosen_columns(options, all_stages()), timeline);
    return print(
        options, [&] { return traces_of(measured.runs); },
        [&](auto& page) { show_experiment(page, experiment, measured); }, status_of(measured.runs));
}

int compare_own_program(const Options& options) {
    expect_no_scenario_flags(options);
    Timeline::check(options.timeline);  // the program draws it, but only after it has been built
    const std::chrono::duration<double> limit(options.limit);
    const OwnProgram program{options.program, chosen_columns(options, coroutine_stages()),
                             std::chrono::round<std::chrono::milliseconds>(limit),
                             options.timeline};
    const OwnRuns own = run_own_program(program);
    const Runs& runs = own.runs;
    const bool cut_short = std::ranges::any_of(runs, [](auto& run) { return !run.ending.empty(); });
    const int status = print(
        options, [&] { return traces_of(runs); },
        [&](auto& page) { show_own_program(page, program, runs); },
        cut_short ? 1 : status_of(runs));
    fmt::print("{}", own.drawing);
    return status;
}

bool is_cpp(const fs::path& file) {
    const std::string ending = lower(file.extension().string());
    return ending == ".cpp" || ending == ".cc" || ending == ".cxx" || ending == ".c++";
}

int compare(const Options& options) {
    if (options.json && options.timeline == "-") {
        throw UsageError("--json and --timeline - both need standard output: name a file");
    }
    if (!options.emit.empty() && (options.json || options.real || !options.timeline.empty())) {
        throw UsageError("--emit runs nothing, so it cannot go with --json, --real or --timeline");
    }
    if (options.list) return list(options);

    const std::string& name = options.program;
    std::error_code error;
    const bool is_file = fs::exists(name, error) && !fs::is_directory(name, error);
    if (is_file && is_cpp(name)) return compare_own_program(options);
    Timeline timeline;
    return timeline.draw(options.timeline, [&] {
        if (name.empty()) return compare_hello_world(options, timeline);
        if (is_file) return compare_scenario(options, scenario::load(name), timeline);
        if (const Experiment* experiment = find_experiment(lower(name))) {
            return compare_experiment(options, *experiment, timeline);
        }
        if (const BuiltInScenario* built_in = find_scenario(lower(name))) {
            return compare_scenario(options, built_in->program(), timeline);
        }
        throw UsageError(fmt::format(
            "{} is neither a file nor a built-in program. For those: weft compare --list",
            shown(name)));
    });
}

}  // namespace
}  // namespace weft::compare

int main(int argc, char** argv) {
    // The built-in programs block on purpose, and some are timed, so no task is watched. SIGQUIT
    // still lists those that have waited.
    weft::watchdog = nullptr;
    weft::compare::Options options;
    weft::Flags flags("weft compare",
                      "Runs one program on every stage, and on models of Node, asyncio and Tokio, "
                      "and shows them side by side.");
    flags.add("PROGRAM", options.program,
              "A built-in name, a scenario file or a .cpp file; by default, Hello/World");
    flags.add("--as", options.as, "Only these stages and languages, such as event-loop,node");
    flags.add("--json", options.json, "Print JSON; with one --as, just that trace");
    flags.add("--list", options.list, "Name the built-in programs");
    flags.add("--emit", options.emit, {"js", "python", "rust", "cpp"},
              "Print the scenario as a program in that language");
    flags.add("--real", options.real, "Run the real node, python3 and Tokio too");
    flags.add("--real-time", options.real_time, "Run a scenario's stages on the wall clock");
    flags.add("--limit", options.limit, 0.01, 86400,
              "Seconds that a .cpp file may run, on each stage");
    flags.add("--timeline", options.timeline,
              "Draw the runs: - for the terminal, or a .svg, .html or .json file");
    return flags.run(argc, argv, [&] { return weft::compare::compare(options); });
}

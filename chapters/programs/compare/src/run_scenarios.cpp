#include <algorithm>

#include <weft/compare/scenarios.hpp>
#include <weft/folders.hpp>
#include <weft/real.hpp>
#include <weft/runner.hpp>
#include <weft/semantics.hpp>
#include <weft/uring_driver.hpp>

namespace weft::compare {
namespace {

constexpr BuiltInScenario built_in[]{
#include "scenarios.inc"
};

constexpr std::string_view real_suffix = " (real)";

// Where the real runtimes' programs are built: in the build folder that this program is from, if it
// is from one. An installed copy may not write beside itself.
std::filesystem::path real_cache() {
    const auto above = std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
    return (exists(above / "CMakeCache.txt") ? above : cache_folder()) / "real";
}

void fill(Run& run, const scenario::Program& program, bool real_time) {
    if (run.name.ends_with(real_suffix)) {
        const std::string language = run.name.substr(0, run.name.size() - real_suffix.size());
        run.result = run_real(program, language, real_cache());
        const scenario::Result model = semantics::run_model(program, language);
        run.result.races = model.races;
        run.broken = !run.result.cannot_run.empty() && model.cannot_run.empty();
    } else if (std::ranges::count(languages(), run.name) > 0) {
        run.result = semantics::run_model(program, run.name);
    } else {
        try {
            run.result = real_time ? runner::run_in_real_time(program, run.name)
                                   : runner::run_scenario(program, run.name);
        } catch (const UringRefused& refusal) {
            run.result.cannot_run = refusal.what();
            run.broken = true;
        }
    }
}

}  // namespace

scenario::Program BuiltInScenario::program() const {
    return scenario::parse(source, std::string(name));
}

std::span<const BuiltInScenario> built_in_scenarios() {
    return built_in;
}

const BuiltInScenario* find_scenario(std::string_view name) {
    const auto* found = std::ranges::find(built_in, name, &BuiltInScenario::name);
    return found != std::end(built_in) ? found : nullptr;
}

const Names& languages() {
    static const Names names(semantics::runtimes.begin(), semantics::runtimes.end());
    return names;
}

Runs run_everywhere(const scenario::Program& program, const ScenarioOptions& options,
                    Timeline& timeline) {
    TimelineSource source{program.file, ""};
    for (const std::string& line : program.lines) source.text += line + '\n';
    Runs runs;
    std::vector<TraceSink*> sinks;
    for (const std::string& name : options.columns) {
        runs.push_back({name});
        sinks.push_back(timeline.add_run(program.file + " on " + name, source));
        if (!options.real_languages || std::ranges::count(languages(), name) == 0) continue;
        runs.push_back({name + std::string(real_suffix)});
        sinks.push_back(nullptr);
    }
    side_by_side(runs.size(), [&](std::size_t index) {
        const TraceScope scope(sinks[index]);
        fill(runs[index], program, options.real_time);
    });
    return runs;
}

}  // namespace weft::compare

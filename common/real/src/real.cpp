#include <weft/real.hpp>

#include "harness.hpp"

#include <weft/folders.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace weft::scenario {
namespace {

namespace fs = std::filesystem;

// A step of the grid must dwarf the millisecond or two that a real timer is late by.
constexpr Millis finest_real_grid = 40;
constexpr Millis longest_slowed_run = 10'000;
constexpr int most_attempts = 3;

// How long a run takes at most: the time of all its waits, one after another.
Millis longest(const Program& program, std::size_t function) {
    Millis total = 0;
    for (const Statement& statement : program.functions[function].body) {
        total += statement.starts_a_run() ? longest(program, statement.function) : statement.ms;
    }
    return total;
}

std::string how_to_install(std::string_view runtime) {
    if (runtime == "node") return "nodejs";
    if (runtime == "asyncio") return "python3";
    return "cargo-web librust-tokio-dev librust-futures-dev";
}

Measured read_output(const Finished& finished, Millis grid, int slowdown) {
    if (finished.timed_out) return {{.cannot_run = "the real program did not end"}};
    const Millis step_us = std::max<Millis>(grid * slowdown, 1) * 1000;
    Measured measured;
    std::vector<Event>& events = measured.result.events;
    std::istringstream lines(finished.out);
    Millis us = 0;
    for (std::string text; lines >> us && lines.ignore() && std::getline(lines, text);) {
        // Nothing real is early by much, so most of a step is left for being late.
        const Millis steps = (us + step_us / 4) / step_us;
        if (grid != 0 && us - steps * step_us > step_us / 2) measured.on_grid = false;
        events.push_back({steps * grid, text});
    }
    if (events.empty() || (events.back().text != "ok" && events.back().text != "error") ||
        finished.status > 1) {
        return {{.cannot_run = "the real program broke: " + finished.err.substr(0, 2000)}};
    }
    measured.result.total_ms = events.back().at_ms;
    measured.result.outcome = events.back().text == "ok" ? Outcome::ok : Outcome::error;
    events.pop_back();
    return measured;
}

}  // namespace

struct RealBatch::Prepared {
    Prepared(std::span<const Program> all, const fs::path& cache) : programs(all), folder(cache) {}

    void add(std::string_view runtime, std::size_t index) {
        const std::string script =
            folder.path() / fmt::format("{}.{}", index, runtime == "node" ? "cjs" : "py");
        if (runtime == "tokio") {
            commands.push_back({folder.path() / "scenarios", std::to_string(index)});
        } else if (runtime == "node") {
            write_text(script, node_harness(programs[index]));
            commands.push_back({"node", script});
        } else {
            write_text(script, python_harness(programs[index]));
            commands.push_back({"python3", "-I", "-S", script});
        }
    }

    std::span<const Program> programs;
    TemporaryFolder folder;
    std::vector<std::vector<std::string>> commands;  // by program
    std::vector<std::string> obstacles;              // by program: why it has no command
};

RealBatch::RealBatch(std::span<const Program> programs, std::string_view runtime,
                     const fs::path& cache)
    : prepared_(std::make_unique<Prepared>(programs, cache)) {
    if (real_version(runtime).empty()) {
        prepared_->obstacles.assign(
            programs.size(), fmt::format("not installed (on Debian: {})", how_to_install(runtime)));
        return;
    }
    if (runtime == "tokio")
        build_tokio_harness(programs, cache, prepared_->folder.path() / "scenarios");
    prepared_->obstacles.resize(programs.size());
    for (std::size_t index = 0; index < programs.size(); ++index) {
        try {
            prepared_->add(runtime, index);
        } catch (const ScenarioError& error) {
            const Mistake& mistake = error.mistakes.front();
            prepared_->commands.emplace_back();
            prepared_->obstacles[index] = fmt::format("{} (line {})", mistake.cause, mistake.line);
        }
    }
}

RealBatch::~RealBatch() = default;

Measured RealBatch::run(std::size_t index, int slowdown) const {
    if (!prepared_->obstacles[index].empty()) return {{.cannot_run = prepared_->obstacles[index]}};
    const Program& program = prepared_->programs[index];
    Command command{.arguments = prepared_->commands[index]};
    command.arguments.push_back(std::to_string(slowdown));
    const std::chrono::milliseconds limit{longest(program, program.main) * slowdown + 120'000};
    return read_output(run_process(command, limit), program.grid(), slowdown);
}

Result run_real(const Program& program, std::string_view runtime, const fs::path& cache) {
    try {
        const RealBatch batch({&program, 1}, runtime, cache);
        const Millis grid = program.grid();
        Measured measured = batch.run(0);
        int slowdown = 1;
        for (int attempt = 1; attempt < most_attempts; ++attempt) {
            const bool too_fine = grid != 0 && grid * slowdown < finest_real_grid;
            if (measured.on_grid && !too_fine) break;
            const Millis wanted =
                too_fine ? (finest_real_grid + grid - 1) / grid : Millis{slowdown} * 2;
            const Millis affordable = longest_slowed_run / (measured.result.total_ms + 1);
            slowdown = static_cast<int>(std::max<Millis>(std::min(wanted, affordable), 1));
            measured = batch.run(0, slowdown);
        }
        return measured.result;
    } catch (const std::runtime_error& error) {
        return {.cannot_run = error.what()};
    }
}

std::string real_version(std::string_view runtime) {
    if (runtime == "tokio") return tokio_version();
    if (runtime != "node" && runtime != "asyncio") {
        throw std::invalid_argument(fmt::format("there is no real runtime named {}", runtime));
    }
    const std::string program = runtime == "node" ? "node" : "python3";
    if (!find_program(program)) return {};
    const Finished finished = run_process({.arguments = {program, "--version"}});
    if (finished.status != 0) return {};
    return (runtime == "node" ? "Node " : "") + finished.out.substr(0, finished.out.find('\n'));
}

}  // namespace weft::scenario

#include <weft/compare/experiments.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include <weft/uring_driver.hpp>

namespace weft::compare {
namespace {

using namespace std::chrono_literals;
using table::Style;

constexpr int longest_bar = 30;

double time_of(const Measurement& measurement) {
    return std::chrono::duration<double>(measurement.time).count() /
           static_cast<double>(measurement.parts);
}

// The times of a single task differ a thousandfold, so theirs is a logarithmic scale.
double length_of(const Measurement& measurement) {
    constexpr double shortest = 1e-8;
    const double time = time_of(measurement);
    return measurement.parts > 1 ? std::log(std::max(time / shortest, 1.0)) : time;
}

std::string bar(double share) {
    std::string text;
    for (int cell = 0; cell + 0.5 < share * longest_bar; ++cell) text += "■";
    return text.empty() ? "·" : text;
}

}  // namespace

std::span<const Experiment> experiments() {
    static const std::vector<Experiment> all{
        {"downloads",
         "Six real downloads from a local server that takes 0.1 s to answer each.",
         "time",
         {"waiting at once", "threads"},
         "blocking and event-loop wait for one socket at a time. threads, futures and "
         "proactor-pool overlap the waits, at the price of a thread for each. The rest leave the "
         "waiting to the kernel.",
         {100ms},
         download_files},
        {"slow_write",
         "One task writes to a file that stalls for 0.2 s (a pipe with a slow reader). Another "
         "ticks every 10 ms.",
         "time",
         {"ticks during the stall"},
         "epoll cannot wait for a file, so on reactor the write holds the loop and the ticks stop. "
         "A proactor hands the write over, and the loop goes on.",
         {200ms},
         write_slow_file},
        {"uneven_work",
         "Eight tasks that only compute: every other one takes 50 ms, and the rest next to "
         "nothing.",
         "time",
         {"long tasks at once", "threads"},
         "round-robin deals every long task to the same worker, and the other sits idle. On "
         "global-queue and work-stealing, a worker that is free takes what is waiting.",
         {50ms},
         do_uneven_work},
        {"tiny_tasks",
         "Many tasks that do next to nothing, spawned and awaited a hundred at a time.",
         "time for each task (bars on a log scale)",
         {"tasks", "threads"},
         "threads starts a thread for every task, and futures uses two again and again. Workers "
         "that share one queue fight over it, and round-robin sends every other task to another "
         "core; on work-stealing a task stays where it was spawned unless it is kept waiting.",
         {},
         spawn_tiny_tasks}};
    return all;
}

const Experiment* find_experiment(std::string_view name) {
    const auto found = std::ranges::find(experiments(), name, &Experiment::name);
    return found != experiments().end() ? &*found : nullptr;
}

Measured run_experiment(const Experiment& experiment, const Names& stages, Timeline& timeline) {
    Measured measured;
    for (const std::string& stage : stages) {
        Run& run = measured.runs.emplace_back(Run{stage});
        Measurement& measurement = measured.measurements.emplace_back();
        try {
            const auto recording = timeline.record(fmt::format("{} on {}", experiment.name, stage));
            measurement = experiment.measure(stage, experiment.slowness);
        } catch (const UringRefused& refusal) {
            run.result.cannot_run = refusal.what();
            run.broken = true;
        }
        run.result.total_ms = measurement.time / 1ms;
        for (std::size_t index = 0; index < measurement.counts.size(); ++index) {
            run.result.events.push_back(
                {run.result.total_ms,
                 fmt::format("{}: {}", experiment.headings[index], measurement.counts[index])});
        }
    }
    return measured;
}

void show_experiment(table::Page& page, const Experiment& experiment, const Measured& measured) {
    table::Table table;
    table.rows.push_back(
        {{{"stage", Style::strong}, {std::string(experiment.time_heading), Style::strong}}});
    for (const std::string& heading : experiment.headings) {
        table.rows[0].cells.push_back({heading, Style::strong});
    }
    double longest = 0;
    for (const Measurement& each : measured.measurements)
        longest = std::max(longest, length_of(each));
    for (std::size_t index = 0; index < measured.runs.size(); ++index) {
        const Measurement& measurement = measured.measurements[index];
        table::Row& row = table.rows.emplace_back();
        row = {{{measured.runs[index].name}}, false, index == 0};
        if (measured.runs[index].broken) {
            row.cells.push_back({"(could not run)", Style::notice});
            continue;
        }
        const double time = time_of(measurement);
        row.cells.push_back({bar(length_of(measurement) / longest), Style::plain,
                             measurement.parts > 1 ? fmt::format("{:.0f} ns", time * 1e9)
                                                   : fmt::format("{:.2f} s", time)});
        for (const std::size_t count : measurement.counts) {
            row.cells.push_back({"", Style::plain, std::to_string(count)});
        }
    }
    page.add(fmt::format("{}: {}", experiment.name, experiment.summary), Style::strong);
    page.skip_line();
    page.add(table);
    page.skip_line();
    page.add(experiment.lesson);
    show_notes(page, measured.runs);
    page.add("Measured just now, on the wall clock. The multi-core stages have two workers.",
             Style::faint);
}

}  // namespace weft::compare

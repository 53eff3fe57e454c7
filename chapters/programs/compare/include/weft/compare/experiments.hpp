// Built-in C++ programs, each of which tells some stages from their neighbours. They use real
// sockets, files and CPU time, so they run on the wall clock, one stage after another.
#pragma once

#include <chrono>
#include <span>

#include <weft/compare/comparison.hpp>
#include <weft/timeline.hpp>

namespace weft::compare {

// How long the slow thing in an experiment takes: the server, the file's reader, a long job.
struct Slowness {
    std::chrono::milliseconds delay{};
    // Ends it as soon as the overlap that is looked for has happened. With a long delay, that shows
    // the overlap without timing it.
    bool ends_at_overlap = false;
};

struct Measurement {
    std::chrono::nanoseconds time{};
    std::vector<std::size_t> counts;  // one for each of the experiment's headings
    std::size_t parts = 1;            // the time that is shown is that of one part
};

Measurement download_files(const std::string& stage, Slowness slowness);
Measurement write_slow_file(const std::string& stage, Slowness slowness);
Measurement do_uneven_work(const std::string& stage, Slowness slowness);
Measurement spawn_tiny_tasks(const std::string& stage, Slowness slowness);

struct Experiment {
    std::string_view name;
    std::string_view summary;
    std::string_view time_heading;
    Names headings;
    std::string_view lesson;
    Slowness slowness;
    Measurement (*measure)(const std::string& stage, Slowness slowness);
};

std::span<const Experiment> experiments();
const Experiment* find_experiment(std::string_view name);

struct Measured {
    Runs runs;  // each with a line for every count
    std::vector<Measurement> measurements;
};

Measured run_experiment(const Experiment& experiment, const Names& stages, Timeline& timeline);
void show_experiment(table::Page& page, const Experiment& experiment, const Measured& measured);

}  // namespace weft::compare

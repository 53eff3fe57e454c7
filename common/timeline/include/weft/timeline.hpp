// A program's --timeline option: records its runs, and draws them when it ends.
//
//     Timeline timeline;
//     return timeline.run(flags, argc, argv, [&] {           // in place of flags.run
//         const auto recording = timeline.record("spawned");  // only to tell several runs apart
//         ...
//     });
//
// Code without a loop reports its threads through <weft/thread_trace.hpp>.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>

#include <weft/flags.hpp>
#include <weft/trace.hpp>

namespace weft {

// A program that is not C++, such as a scenario. Its print events carry their line in `other`.
struct TimelineSource {
    std::string name;
    std::string text;
};

class Timeline {
public:
    static constexpr std::size_t max_events = 250'000;  // of one run; a longer one is cut

    Timeline();
    ~Timeline();

    // Adds --timeline to `flags`, then does as Flags::run, with `work` inside draw().
    int run(Flags& flags, int argc, const char* const* argv, const std::function<int()>& work);

    // Throws a UsageError unless `file` is empty, "-" for standard output, or a place that can be
    // written, ends in .svg, .html or .json, and holds nothing but an earlier timeline.
    static void check(const std::string& file);

    // Checks `file`, calls `work` and then, even if it throws, draws what was recorded there. With
    // an empty name nothing is recorded.
    // If `work` adds no run of its own, all that this thread reported is drawn as one.
    int draw(const std::string& file, const std::function<int()>& work);

    // Records this thread, and the workers that it starts, as a new run while the result lives.
    // Each run's clock starts at its first event.
    [[nodiscard]] TraceScope record(std::string title, TimelineSource source = {});

    // A new run, for a TraceScope on any thread; null if nothing is being recorded. Runs are drawn
    // in the order in which they were added, and one without events is left out.
    [[nodiscard]] TraceSink* add_run(std::string title, TimelineSource source = {});

    [[nodiscard]] bool recording() const;

private:
    struct Runs;
    std::unique_ptr<Runs> runs_;  // null unless draw() was given a file
};

}  // namespace weft

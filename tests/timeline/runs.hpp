// Runs to draw, event by event, as a runtime would report them.
#pragma once

#include <chrono>
#include <functional>
#include <string>

#include <support/files.hpp>
#include <weft/timeline.hpp>

namespace weft::test {

using enum TraceKind;

struct Reporter {
    std::chrono::nanoseconds now = std::chrono::hours{5};
    int worker = 0;

    void operator()(TraceKind kind, TraceId id, TraceId other = 0, std::string_view text = {},
                    std::source_location where = {}) const {
        trace_sink->record({kind, id, other, text, where, now, worker});
    }

    void start(TraceId id, std::string_view name) const {
        (*this)(spawn, id, 0, name);
        (*this)(ready, id);
        (*this)(run, id);
    }
};

// On a virtual clock: main sleeps for a second while its child prints, then blocks for one.
inline void hello_world() {
    constexpr std::chrono::seconds second{1};
    Reporter report;
    report.start(1, "main");
    report(spawn, 2, 1, "weft::Coro<void> {anonymous}::print_hello()");
    report(ready, 2);
    report(park, 1, 0, "sleep");
    report(timer_set, 9, (report.now + second).count());
    report(run, 2);
    report(print, 0, 0, "Hello", std::source_location::current());
    report(finish, 2, 0, "ok");
    report.now += second;
    report(timer_fire, 9);
    report(ready, 1);
    report(run, 1);
    report(block, 0, 0, "read");
    report.now += second;
    report(unblock, 0);
    report(print, 0, 0, "World");
    report(finish, 1, 0, "ok");
}

inline void a_steal() {
    Reporter first;
    const Reporter second{.worker = 1};
    first.start(1, "main");
    first(spawn, 2, 1, "child");
    first(ready, 2, 0);
    second(steal, 2, 0);
    second(run, 2);
    second(io_submit, 7, 2, "read");
    second(park, 2, 0, "read");
    first(finish, 1, 0, "ok");
}

// Five events each, all at one address.
inline void many_tasks(std::size_t count) {
    Reporter report;
    for (std::size_t i = 0; i < count; ++i) {
        report.start(1, "tick");
        report(print, 0, 0, "tock");
        report(finish, 1, 0, "ok");
        report.now += std::chrono::milliseconds{1};
    }
}

inline constexpr const char* awkward_text = "</script><b id=\"x\">&amp; @@data@@ \x1b[2J\xff{}";

inline void awkward_run(Timeline& timeline) {
    const auto recording = timeline.record(awkward_text, {awkward_text, awkward_text});
    const Reporter report;
    report.start(1, awkward_text);
    report(print, 0, 1, awkward_text);
}

inline std::string drawn(std::string_view name, const std::function<void(Timeline&)>& work) {
    const ScratchFolder folder;
    Timeline timeline;
    timeline.draw(folder / name, [&] {
        work(timeline);
        return 0;
    });
    return read_file(folder / name);
}

}  // namespace weft::test

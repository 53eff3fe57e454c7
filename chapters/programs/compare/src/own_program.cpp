#include <weft/compare/own_program.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <cstring>

#include <weft/clock.hpp>
#include <weft/folders.hpp>
#include <weft/process.hpp>
#include <weft/stages.hpp>
#include <weft/terminal.hpp>

#include "../host/protocol.hpp"
#include "build_program.hpp"

namespace weft::compare {
namespace {

using namespace std::chrono_literals;
using scenario::Millis;

constexpr std::size_t most_lines_heard = 100'000;
constexpr std::size_t most_bytes = std::size_t{16} << 20;
constexpr Millis grain = 10;  // times are rounded to this
constexpr int most_remark_width = 600;

// Notes each line of a program's output, with the time at which it came.
class TimedOutput {
public:
    explicit TimedOutput(scenario::Result& result) : result_(result) {}

    void hear(std::string line) {
        const bool starts = take_mark(line, start_mark);
        const bool ends = take_mark(line, end_mark);
        if (starts) start_ = clock_.now();
        if (!ended_) result_.total_ms = now();
        ended_ = ended_ || ends;
        bytes_ += line.size();
        if (!line.empty() || !(starts || ends)) result_.events.push_back({now(), std::move(line)});
    }
    void finish(const std::string& last_line) {
        if (!last_line.empty()) hear(last_line);
        if (!ended_) result_.total_ms = now();
    }
    [[nodiscard]] bool full() const {
        return result_.events.size() >= most_lines_heard || bytes_ >= most_bytes;
    }

private:
    static bool take_mark(std::string& line, std::string_view mark) {
        if (!line.ends_with(mark)) return false;
        line.resize(line.size() - mark.size());
        return true;
    }
    Millis now() { return start_ == never ? 0 : (clock_.now() - start_) / 1ms; }

    scenario::Result& result_;
    RealClock clock_;
    Time start_ = never;
    bool ended_ = false;
    std::size_t bytes_ = 0;
};

std::string on_one_line(const std::string& text) {
    std::string line;
    for (const char c : text) {
        if (c != ' ' && c != '\n') {
            line += c;
        } else if (!line.empty() && !line.ends_with(' ')) {
            line += ' ';
        }
    }
    if (line.ends_with(' ')) line.pop_back();
    return shorten(line, most_remark_width);
}

void explain_ending(Run& run, const Finished& finished, bool flooded, Millis limit) {
    constexpr int by_signal = 128;
    std::string why;
    if (flooded) {
        run.ending = "stopped";
        why = fmt::format("stopped at the limit of {} lines or {} MiB of output. ",
                          most_lines_heard, most_bytes >> 20U);
    } else if (finished.timed_out) {
        run.ending = "stopped";
        why = fmt::format("still running after {}, so it was stopped (--limit gives it longer). ",
                          seconds(limit));
    } else if (finished.status > by_signal && finished.status < by_signal + NSIG) {
        run.ending = "crashed";
        why = fmt::format("crashed: {}. ", strsignal(finished.status - by_signal));
    } else if (finished.status > 1) {
        why = fmt::format("exited with status {}. ", finished.status);
    }
    run.remark = on_one_line(why + finished.err);
    run.broken = !run.ending.empty();
    if (finished.status != 0 || run.broken) run.result.outcome = scenario::Outcome::error;
}

void run_on_stage(Run& run, const Command& command, std::chrono::milliseconds limit) {
    RealClock clock;
    const auto time_left = [&] {
        return std::chrono::ceil<std::chrono::milliseconds>(limit - clock.now());
    };
    Process process(command);
    TimedOutput output(run.result);
    while (!output.full()) {
        auto line = process.read_line(time_left());
        if (!line) break;
        output.hear(std::move(*line));
    }
    const bool flooded = output.full();
    const Finished finished = process.wait(flooded ? 0ms : time_left());
    output.finish(flooded ? "" : finished.out);
    snap_to_grid(run.result, grain);
    explain_ending(run, finished, flooded, limit.count());
    if (finished.status == refused_status && run.name == "proactor-uring") {
        run = {
            .name = run.name, .result = {.cannot_run = on_one_line(finished.err)}, .broken = true};
    }
}

// No two runs on the wall clock take quite the same time.
bool about_equal(Millis a, Millis b) {
    return std::abs(a - b) <= 2 * grain + std::max(a, b) / 20;
}

std::optional<std::size_t> parting_by_wall_clock(const Run& a, const Run& b) {
    const auto same = [](const scenario::Event& x, const scenario::Event& y) {
        return x.text == y.text && about_equal(x.at_ms, y.at_ms);
    };
    const auto [in_a, in_b] = std::ranges::mismatch(a.result.events, b.result.events, same);
    if (in_a == a.result.events.end() && in_b == b.result.events.end() && a.ending == b.ending &&
        a.result.outcome == b.result.outcome && about_equal(a.result.total_ms, b.result.total_ms)) {
        return std::nullopt;
    }
    return in_a - a.result.events.begin();
}

std::string_view trait_of(std::string_view stage) {
    if (stage == "event-loop") return "one thread runs every task, and any I/O holds it";
    if (stage == "reactor") return "one thread runs every task, and a file holds it but no socket";
    if (stage == "proactor-pool") return "one thread runs every task, and a pool does the I/O";
    if (stage == "proactor-uring") return "one thread runs every task, and the kernel does the I/O";
    if (stage == "global-queue") return "two workers take tasks from one queue";
    if (stage == "round-robin") return "tasks are dealt to two workers in turn, and stay there";
    return "each of two workers has a queue, and an idle one steals";
}

// Nothing is known of the program but its output, so this is all that can be said.
std::string contrast(const Run& a, const Run& b) {
    return fmt::format("On {}, {}; on {}, {}.", a.name, trait_of(a.name), b.name, trait_of(b.name));
}

}  // namespace

OwnRuns run_own_program(const OwnProgram& program) {
    const TemporaryFolder folder;
    const std::string binary = build_program(program.file, folder.path());
    const auto trace_of = [&](const std::string& stage) { return folder.path() / stage; };
    OwnRuns own{Runs(program.stages.size())};
    Command draw{{binary, "draw", program.timeline}};
    // One after another, or the runs would compete for the cores, and for any file or port.
    for (std::size_t index = 0; index < own.runs.size(); ++index) {
        const std::string& stage = own.runs[index].name = program.stages[index];
        Command command{{binary, "run", stage}};
        if (!program.timeline.empty()) command.arguments.push_back(trace_of(stage));
        run_on_stage(own.runs[index], command, program.limit);
        draw.arguments.push_back(program.file.filename().string() + " on " + stage);
        draw.arguments.push_back(trace_of(stage));
    }
    if (program.timeline.empty()) return own;
    const Finished drawn = run_process(draw);
    const std::size_t mark = drawn.out.find(start_mark);
    if (drawn.status != 0 || mark == std::string::npos) {
        throw std::runtime_error("could not draw the timeline: " + on_one_line(drawn.err));
    }
    if (program.timeline == "-") own.drawing = drawn.out.substr(mark + start_mark.size() + 1);
    return own;
}

void show_own_program(table::Page& page, const OwnProgram& program, const Runs& runs) {
    page.add(program.file.string(), table::Style::strong);
    page.skip_line();
    show_runs(page, runs, {parting_by_wall_clock, contrast});
    page.skip_line();
    page.add(
        "One run on each stage, on the wall clock. Times are rounded to 10 ms, and a column "
        "shows those of its first stage.",
        table::Style::faint);
    if (std::ranges::any_of(program.stages, is_multi_core_stage)) {
        page.add(
            "On the multi-core stages, the order of lines that two tasks print at one moment "
            "is a race.",
            table::Style::faint);
    }
}

}  // namespace weft::compare

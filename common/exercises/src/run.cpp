#include <exercises/run.hpp>

#include <fmt/format.h>

#include <csignal>
#include <fstream>
#include <utility>

namespace weft::exercises {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto patience = 3500ms;
constexpr auto time_to_report = 500ms;
// It ends as soon as it has printed its stack. Only a very busy machine needs this long.
constexpr auto time_to_die = 15s;
constexpr auto most_patience = 60s;
constexpr std::size_t most_output = 1 << 20;

// How long other programs have kept this one from a core. Its threads also wait for each other, so
// the time for which the others ran is taken off.
Clock::duration time_kept_waiting(pid_t id) {
    long long all_running = 0;
    long long longest = 0;
    std::error_code gone;
    fs::directory_iterator thread(fmt::format("/proc/{}/task", id), gone);
    for (; !gone && thread != fs::directory_iterator(); thread.increment(gone)) {
        long long running = 0;
        long long waiting = 0;
        std::ifstream(thread->path() / "schedstat") >> running >> waiting;
        all_running += running;
        longest = std::max(longest, running + waiting);
    }
    return std::chrono::nanoseconds{std::max(0LL, longest - all_running)};
}

// Whether the program closed its output before the deadline.
bool ends_by(Process& process, Clock::time_point deadline, std::string& out) {
    while (Clock::now() < deadline) {
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
        const auto line = process.read_line(left);
        if (!line) return Clock::now() < deadline;
        if (out.size() < most_output) out += *line + "\n";
    }
    return false;
}

std::string unescape(std::string text) {
    for (const auto& [entity, plain] :
         {std::pair{"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&amp;", "&"}}) {
        text = replace_all(text, entity, plain);
    }
    return text;
}

std::string attribute(const std::string& tag, const std::string& name) {
    const std::size_t at = tag.find(" " + name + "=\"");
    if (at == std::string::npos) return "";
    const std::size_t first = at + name.size() + 3;
    return unescape(tag.substr(first, tag.find('"', first) - first));
}

// Where a tag ends: an attribute may hold a ">".
std::size_t end_of_tag(const std::string& element) {
    bool quoted = false;
    for (std::size_t i = 0; i < element.size(); ++i) {
        if (element[i] == '"') quoted = !quoted;
        if (element[i] == '>' && !quoted) return i;
    }
    return element.size() - 1;
}

void read_element(TestReport& report, const std::string& tag, const std::string& text) {
    const std::string name = tag.substr(1, tag.find_first_of(" >") - 1);
    const std::string place = attribute(tag, "filename") + ":" + attribute(tag, "line");
    if (name.starts_with("/Catch")) report.complete = true;
    if (name == "TestCase" && !report.failed) {
        report = {.ran_a_test = true, .test = attribute(tag, "name"), .place = place};
    }
    const bool is_failure = name == "Expression" || name == "Failure" || name == "Exception";
    if (is_failure && !std::exchange(report.failed, true)) report.place = place;
    if (name == "Expression" && report.assertion.empty()) report.assertion = attribute(tag, "type");
    if (name == "Original" && !report.assertion.empty() && !contains(report.assertion, "(")) {
        report.assertion += "(" + text + ")";
    }
    if (name == "Expanded" && report.expansion.empty()) report.expansion = text;
    if (name == "Exception") report.exception = text;
    if (name == "Info" || name == "Failure") append(report.messages, split_lines(text));
}

}  // namespace

Finished run_guarded(const Lines& command, const fs::path& folder) {
    // A program with no use for SIGQUIT must live to get the second signal, and leave no core file.
    Lines guarded{"sh", "-c", "trap '' QUIT; ulimit -c 0; exec \"$@\"", "sh"};
    append(guarded, command);
    // A 2 keeps Catch2 from taking these signals away from the sanitizer.
    const std::string signals = "handle_segv=2:handle_abort=2:handle_sigill=2:handle_sigfpe=2";
    Process process(
        {guarded,
         {"ASAN_OPTIONS=detect_stack_use_after_return=1:hard_rss_limit_mb=4096:" + signals,
          "TSAN_OPTIONS=halt_on_error=1:" + signals, "UBSAN_OPTIONS=print_stacktrace=1"},
         folder});
    const auto start = Clock::now();
    auto deadline = start + patience;
    std::string out;
    bool ended = false;
    while (!ended && deadline > Clock::now() + 50ms) {
        ended = ends_by(process, deadline, out);
        deadline = start + std::min<Clock::duration>(patience + time_kept_waiting(process.id()),
                                                     most_patience);
    }
    if (!ended) {
        process.signal(SIGQUIT);
        if (!ends_by(process, Clock::now() + time_to_report, out)) {
            process.signal(SIGABRT);
            ends_by(process, Clock::now() + time_to_die, out);
        }
    }
    Finished result = process.wait(ended ? patience : 1ms);
    result.timed_out = result.timed_out || !ended;
    result.out = (out + result.out).substr(0, most_output);
    // A sanitizer speaks last, so it is the start of a flood that goes.
    result.err.erase(0, result.err.size() - std::min(result.err.size(), most_output));
    return result;
}

std::string with_source_lines(const std::string& report, const fs::path& program) {
    constexpr std::size_t most_frames = 500;
    const std::string module = program.filename().string() + "+0x";
    Lines lines = split_lines(report);
    std::vector<std::string*> frames;
    Lines command{"addr2line", "-e", program};
    for (std::string& line : lines) {
        const std::size_t at = line.rfind(module);
        if (at == std::string::npos || !trim(line).starts_with('#') || frames.size() == most_frames)
            continue;
        frames.push_back(&line);
        command.push_back(
            fmt::format("{:x}", std::strtoull(&line[at + module.size()], nullptr, 16)));
    }
    if (frames.empty()) return report;
    const Lines places = split_lines(run_process({command}).out);
    for (std::size_t i = 0; i < std::min(frames.size(), places.size()); ++i) {
        if (contains(places[i], "?")) continue;
        *frames[i] += " " + fs::path(places[i].substr(0, places[i].find(" (discriminator")))
                                .lexically_normal()
                                .string();
    }
    return join_lines(lines);
}

TestReport parse_test_report(const std::string& xml) {
    TestReport report;
    for (std::size_t at = xml.find('<'); at != std::string::npos;) {
        const std::size_t next = xml.find('<', at + 1);
        const std::string element = xml.substr(at, next - at);
        const std::size_t end = end_of_tag(element) + 1;
        read_element(report, element.substr(0, end), unescape(trim(element.substr(end))));
        at = next;
    }
    return report;
}

}  // namespace weft::exercises

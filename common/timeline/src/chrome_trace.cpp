// Chrome's trace format, for Perfetto: a process for each run, and a thread for each lane.
#include <fmt/format.h>

#include <algorithm>

#include "formats.hpp"
#include "text.hpp"

namespace weft::timeline {
namespace {

// In nanoseconds, for each step and then for the end. Steps that share an instant, as on a virtual
// clock, are set a microsecond apart: a viewer would not show a slice of no length.
std::vector<std::int64_t> times_of(const Story& story) {
    constexpr std::int64_t nudge = 1000;
    std::vector<std::int64_t> times{0};
    for (std::size_t i = 1; i < story.steps.size(); ++i) {
        const bool tie = story.steps[i].at == story.steps[i - 1].at;
        times.push_back(std::max(story.steps[i].at.count(), times.back() + (tie ? nudge : 0)));
    }
    times.push_back(times.back() + nudge);
    return times;
}

class TraceWriter {
public:
    void add_story(const Story& story) {
        ++process_;
        times_ = times_of(story);
        const std::string title = story.title.empty() ? "weft" : story.title;
        add_name("process_name", story.cut.empty() ? title : title + ": " + story.cut);
        for (const Lane& lane : story.workers) add_lane(lane);
        for (const Lane& lane : story.tasks) add_lane(lane);
    }

    [[nodiscard]] std::string finish() const {
        return R"({"otherData":{"drawnBy":"weft"},"displayTimeUnit":"ms","traceEvents":[)" +
               events_ + "\n]}\n";
    }

private:
    void add_lane(const Lane& lane) {
        ++thread_;
        add_name("thread_name", lane.name);
        for (const Span& span : lane.spans) {
            const std::string state = name_of(span.state);
            add('X', span.label.empty() ? state : state + ": " + span.label,
                fmt::format(R"("cat":"{}","ts":{},"dur":{})", state, micros(times_[span.from]),
                            micros(times_[span.to] - times_[span.from])));
        }
        for (const Mark& mark : lane.marks) {
            add('i', mark.text, fmt::format(R"("s":"t","ts":{})", micros(times_[mark.step])));
        }
    }

    void add_name(std::string_view of, std::string_view name) {
        add('M', of, fmt::format(R"("args":{{"name":{}}})", json_string(name)));
    }

    void add(char phase, std::string_view name, std::string_view rest) {
        events_ += events_.empty() ? "\n" : ",\n";
        events_ += fmt::format(R"({{"ph":"{}","pid":{},"tid":{},"name":{},{}}})", phase, process_,
                               thread_, json_string(name), rest);
    }

    static std::string micros(std::int64_t nanoseconds) {
        return fmt::format("{}.{:03}", nanoseconds / 1000, nanoseconds % 1000);
    }

    std::string events_;
    std::vector<std::int64_t> times_;
    int process_ = 0;
    int thread_ = 0;
};

}  // namespace

std::string to_chrome_trace(std::span<const Story> stories) {
    TraceWriter writer;
    for (const Story& story : stories) writer.add_story(story);
    return writer.finish();
}

}  // namespace weft::timeline

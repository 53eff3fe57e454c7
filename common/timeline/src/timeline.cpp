#include <weft/timeline.hpp>

#include <fmt/format.h>

#include <cstdio>
#include <deque>
#include <mutex>
#include <vector>

namespace weft {

struct Timeline::Runs {
    struct Recorder : TraceSink {
        std::mutex mutex;
        std::vector<std::string> lines;
        void record(const TraceEvent& event) override {
            const std::scoped_lock lock{mutex};
            if (lines.size() == max_events) return;
            lines.push_back(fmt::format("{} {} {:x} {}", event.at.count(),
                                        static_cast<int>(event.kind), event.id, event.text));
        }
    };
    std::mutex mutex;
    std::deque<Recorder> all;
};

Timeline::Timeline() = default;
Timeline::~Timeline() = default;

int Timeline::run(Flags& flags, int argc, const char* const* argv,
                  const std::function<int()>& work) {
    std::string file;
    flags.add("--timeline", file,
              "Draw the run: - for the terminal, or a .svg, .html or .json file");
    return flags.run(argc, argv, [&] { return draw(file, work); });
}

int Timeline::draw(const std::string& file, const std::function<int()>& work) {
    if (file.empty()) return work();
    if (file != "-") throw UsageError("--timeline can only be - so far");
    runs_ = std::make_unique<Runs>();
    const auto whole = record("");
    const int status = work();
    for (const auto& run : runs_->all)
        for (const auto& line : run.lines) fmt::print("{}\n", line);
    return status;
}

TraceScope Timeline::record(std::string title, TimelineSource source) {
    return TraceScope{add_run(std::move(title), std::move(source))};
}

TraceSink* Timeline::add_run(std::string /*title*/, TimelineSource /*source*/) {
    if (!runs_) return nullptr;
    const std::scoped_lock lock{runs_->mutex};
    return &runs_->all.emplace_back();
}

bool Timeline::recording() const {
    return runs_ != nullptr;
}

}  // namespace weft

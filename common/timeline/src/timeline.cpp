#include <weft/timeline.hpp>

#include <fmt/core.h>

#include <list>
#include <mutex>

#include "destination.hpp"

namespace weft {
namespace {

using timeline::Story;

constexpr std::size_t longest_text = 1000;

struct Recorder final : TraceSink {
    void record(const TraceEvent& event) override {
        const std::scoped_lock lock{mutex};
        if (recording.events.size() == Timeline::max_events) {
            ++recording.dropped;
            return;
        }
        recording.events.push_back({event, std::string{event.text.substr(0, longest_text)}});
        recording.events.back().text = {};
    }

    std::mutex mutex;
    timeline::Recording recording;
};

}  // namespace

struct Timeline::Runs {
    // The first run is the calling thread's own, which counts only if there is no other.
    std::vector<Story> stories() {
        const std::scoped_lock lock{mutex};
        std::vector<Story> told;
        for (Recorder& run : all) {
            const std::scoped_lock run_lock{run.mutex};
            const bool replaced = &run == &all.front() && all.size() > 1;
            if (!replaced && !run.recording.events.empty()) told.push_back(tell(run.recording));
        }
        return told;
    }

    std::mutex mutex;
    std::list<Recorder> all;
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

void Timeline::check(const std::string& file) {
    if (!file.empty()) timeline::check_destination(file);
}

int Timeline::draw(const std::string& file, const std::function<int()>& work) {
    runs_.reset();
    if (file.empty()) return work();
    check(file);

    runs_ = std::make_unique<Runs>();
    // A failure that came before any event, such as a wrong call, leaves an earlier drawing alone.
    const auto write = [&](bool failed) {
        const std::vector<Story> stories = runs_->stories();
        if (!failed || !stories.empty()) timeline::write_drawing(file, stories);
    };
    int status = 0;
    try {
        const auto whole = record("");
        status = work();
    } catch (...) {
        try {
            write(true);
        } catch (const std::exception& error) {  // the work's own failure is the one to pass on
            fmt::print(stderr, "{}\n", error.what());
        }
        throw;
    }
    write(status != 0 && file != "-");
    return status;
}

TraceScope Timeline::record(std::string title, TimelineSource source) {
    return TraceScope{add_run(std::move(title), std::move(source))};
}

TraceSink* Timeline::add_run(std::string title, TimelineSource source) {
    if (!runs_) return nullptr;
    const std::scoped_lock lock{runs_->mutex};
    Recorder& run = runs_->all.emplace_back();
    run.recording = {.title = std::move(title), .source = std::move(source)};
    return &run;
}

bool Timeline::recording() const {
    return runs_ != nullptr;
}

}  // namespace weft

#include <weft/timeline.hpp>

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cctype>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <list>
#include <mutex>
#include <system_error>

#include <weft/strings.hpp>
#include <weft/terminal.hpp>

#include "formats.hpp"

namespace weft {
namespace {

using timeline::Story;
using Format = std::string (*)(std::span<const Story>);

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

std::string to_this_terminal(std::span<const Story> stories) {
    return timeline::to_terminal(stories, wants_colour());
}

Format format_for(const std::string& file) {
    const std::string name = lower(file);
    if (name == "-") return to_this_terminal;
    if (name.ends_with(".svg")) return timeline::to_svg;
    if (name.ends_with(".html")) return timeline::to_page;
    if (name.ends_with(".json")) return timeline::to_chrome_trace;
    throw UsageError(fmt::format(
        "--timeline {}: give a name that ends in .svg, .html or .json, or - for the terminal",
        file));
}

std::string cannot_write(const std::string& file, int error) {
    return fmt::format("cannot write the timeline to {}: {}", file,
                       std::generic_category().message(error));
}

// The drawing goes to a draft, which takes the file's place only when it is whole.
std::string draft_for(const std::string& file) {
    return fmt::format("{}.{}.part", file, getpid());
}

// Returns 0, or why not.
int write_draft(const std::string& file, std::string_view content) {
    std::FILE* draft = std::fopen(draft_for(file).c_str(), "we");
    if (draft == nullptr) return errno;
    const bool written = std::fwrite(content.data(), 1, content.size(), draft) == content.size();
    return std::fclose(draft) == 0 && written ? 0 : errno;
}

void check_writable(const std::string& file) {
    if (struct stat status{}; stat(file.c_str(), &status) == 0) {
        if (S_ISDIR(status.st_mode)) throw UsageError(cannot_write(file, EISDIR));
        if (access(file.c_str(), W_OK) != 0) throw UsageError(cannot_write(file, errno));
    }
    const int error = write_draft(file, "\n");
    unlink(draft_for(file).c_str());
    if (error != 0) throw UsageError(cannot_write(file, error));
}

void write(const std::string& file, const std::string& content) {
    if (file == "-") return fmt::print("{}", content);
    int error = write_draft(file, content);
    if (error == 0 && std::rename(draft_for(file).c_str(), file.c_str()) != 0) error = errno;
    if (error == 0) return;
    unlink(draft_for(file).c_str());
    throw std::runtime_error(cannot_write(file, error));
}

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

int Timeline::draw(const std::string& file, const std::function<int()>& work) {
    runs_.reset();
    if (file.empty()) return work();
    const Format format = format_for(file);
    if (file != "-") check_writable(file);

    runs_ = std::make_unique<Runs>();
    int status = 0;
    try {
        const auto whole = record("");
        status = work();
    } catch (...) {
        // The work's own failure is the one to pass on. One that came before any event, such as a
        // wrong call, leaves an earlier drawing alone.
        try {
            const std::vector<Story> stories = runs_->stories();
            if (!stories.empty()) write(file, format(stories));
        } catch (const std::exception& error) {
            fmt::print(stderr, "{}\n", error.what());
        }
        throw;
    }
    write(file, format(runs_->stories()));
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

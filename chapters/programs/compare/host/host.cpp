// The main function of a reader's program. The linker's --wrap puts it in the place of theirs.
#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <fstream>
#include <iostream>

#include <weft/errors.hpp>
#include <weft/runner.hpp>
#include <weft/stages.hpp>
#include <weft/timeline.hpp>
#include <weft/uring_driver.hpp>

#include "protocol.hpp"

void weft_run_main_task(weft::Runtime& runtime);

namespace weft::compare {
namespace {

// Each event is written at once, so that a run which crashes or hangs can still be drawn. It goes
// as it is, followed by its text: the program is linked at a fixed address, so a source_location
// means the same in the process that draws it.
class TraceFile : public TraceSink {
public:
    explicit TraceFile(const char* path)
        : file_(::open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600)) {}

    void record(const TraceEvent& event) override {
        if (events_++ > Timeline::max_events) return;
        std::string bytes(reinterpret_cast<const char*>(&event), sizeof event);
        bytes += event.text;
        if (::write(file_, bytes.data(), bytes.size()) < 0) events_ = Timeline::max_events + 1;
    }

    static void replay(const char* path, TraceSink& sink) {
        std::ifstream file(path, std::ios::binary);
        for (TraceEvent event; file.read(reinterpret_cast<char*>(&event), sizeof event);) {
            std::string text(event.text.size(), '\0');
            if (!file.read(text.data(), static_cast<std::streamsize>(text.size()))) break;
            event.text = text;
            sink.record(event);
        }
    }

private:
    int file_;
    std::atomic<std::size_t> events_ = 0;
};

int run_stage(const char* stage, const char* trace_path) {
    // Each line is timed as it arrives, so none may wait in a buffer.
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    std::cout << std::unitbuf;
    std::unique_ptr<Runtime> runtime;
    try {
        runtime = make_runtime(stage, {.threads = runner::workers});
    } catch (const UringRefused& refusal) {
        fmt::print(stderr, "{}\n", refusal.what());
        return refused_status;
    }
    const auto trace = trace_path != nullptr ? std::make_unique<TraceFile>(trace_path) : nullptr;
    const TraceScope scope(trace.get());
    int status = 0;
    fmt::print("{}\n", start_mark);
    try {
        weft_run_main_task(*runtime);
    } catch (const UnheardError&) {  // which was printed when it happened
        status = 1;
    } catch (...) {
        fmt::print(stderr, "main_task failed: {}\n", describe(std::current_exception()));
        status = 1;
    }
    fmt::print("{}\n", end_mark);
    return status;
}

int draw(const char* file, char** traces) try {
    Timeline timeline;
    return timeline.draw(file, [&] {
        fmt::print("{}\n", start_mark);
        for (; *traces != nullptr; traces += 2) {
            TraceFile::replay(traces[1], *timeline.add_run(traces[0]));
        }
        return 0;
    });
} catch (const std::exception& error) {
    fmt::print(stderr, "{}", error.what());
    return 1;
}

}  // namespace
}  // namespace weft::compare

extern "C" int __wrap_main(int argc, char** argv) {
    if (argc < 3) return 2;
    return std::string_view(argv[1]) == "draw" ? weft::compare::draw(argv[2], argv + 3)
                                               : weft::compare::run_stage(argv[2], argv[3]);
}

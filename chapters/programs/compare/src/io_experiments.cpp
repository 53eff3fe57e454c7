// downloads and slow_write.
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <set>
#include <thread>

#include <weft/compare/experiments.hpp>
#include <weft/demo_server.hpp>
#include <weft/download/on_stage.hpp>
#include <weft/file.hpp>
#include <weft/folders.hpp>
#include <weft/posix.hpp>
#include <weft/run.hpp>
#include <weft/runner.hpp>
#include <weft/sleep.hpp>
#include <weft/stages.hpp>
#include <weft/thread_trace.hpp>

#include "jobs.hpp"

namespace weft::compare {
namespace {

using namespace std::chrono_literals;

// Without those that the kernel starts for io_uring, which depend on its version.
std::set<std::string> live_threads() {
    std::set<std::string> ids;
    for (const auto& entry : std::filesystem::directory_iterator("/proc/self/task")) {
        std::string name;
        std::ifstream(entry.path() / "comm") >> name;
        if (!name.starts_with("iou-")) ids.insert(entry.path().filename());
    }
    return ids;
}

constexpr auto tick = 10ms;

// A pipe that nobody reads for a while: to its writer, a file on a disk that has stalled.
class SlowFile {
public:
    explicit SlowFile(Slowness slowness) {
        std::array<int, 2> ends{};
        posix::checked(::pipe2(ends.data(), O_CLOEXEC), "pipe");
        fd = Fd(ends[1]);
        const int room = posix::checked(::fcntl(ends[1], F_GETPIPE_SZ), "pipe");
        bytes.assign(2 * static_cast<std::size_t>(room), 'x');
        reader_ = std::jthread([=, this] { read_slowly(posix::Fd(ends[0]), slowness); });
    }
    SlowFile(const SlowFile&) = delete;
    ~SlowFile() { fd = Fd(); }

    Fd fd;
    std::string bytes;  // more than the pipe holds
    std::atomic<bool> written = false;
    std::atomic<std::size_t> ticks = 0;
    std::atomic<std::size_t> ticks_in_stall = 0;

private:
    void read_slowly(posix::Fd end, Slowness slowness) {
        pollfd write_has_begun{end.get(), POLLIN, 0};
        while (::poll(&write_has_begun, 1, -1) < 0 && errno == EINTR) continue;
        const std::size_t before = ticks;
        for (RealClock stall; stall.now() < slowness.delay; std::this_thread::sleep_for(1ms)) {
            if (slowness.ends_at_overlap && ticks > before) break;
        }
        ticks_in_stall = ticks - before;
        std::array<char, 4096> buffer{};
        while (::read(end.get(), buffer.data(), buffer.size()) != 0) continue;
    }

    std::jthread reader_;
};

Coro<> writer(SlowFile& slow) {
    const File file(std::move(slow.fd));
    co_await file.write_all(slow.bytes);
}

Coro<> ticker(SlowFile& slow) {
    const Task<> writing = spawn(writer(slow));
    while (!writing.done()) {
        co_await sleep(tick);
        ++slow.ticks;
    }
    co_await writing;
}

void write_or_tick(SlowFile& slow, std::size_t job) {
    if (job == 0) {
        const BlockingCall shown("write");
        for (std::string_view rest = slow.bytes; !rest.empty();) {
            const auto count = ::write(slow.fd.get(), rest.data(), rest.size());
            rest.remove_prefix(posix::checked(static_cast<int>(count), "write"));
        }
        slow.written = true;
    }
    for (; !slow.written; ++slow.ticks) {
        const BlockingCall shown("sleep");
        std::this_thread::sleep_for(tick);
    }
}

}  // namespace

Measurement download_files(const std::string& stage, Slowness slowness) {
    constexpr std::size_t files = 6;
    const DemoServer server(
        {.delay = slowness.delay, .release_at = slowness.ends_at_overlap ? files : 0});
    const TemporaryFolder folder;
    Names urls;
    for (const Url& url : server.urls(files)) urls.push_back(url.text());

    // They are counted as the first download ends, when none can have gone yet.
    const std::set<std::string> others = live_threads();
    std::size_t threads = 0;
    std::string error;
    const auto on_end = [&](const download::Result& result) {
        if (!result.error.empty()) error = result.source + ": " + result.error;
        if (threads > 0) return;
        threads = 1 + std::ranges::count_if(live_threads(),
                                            [&](const auto& id) { return !others.contains(id); });
    };
    download::Batch batch({.folder = folder.path(), .jobs = files}, download::UrlList(urls),
                          on_end);
    RealClock stopwatch;
    // With no pool for the disk, the threads that are counted are those of the stage itself.
    download::download_on_stage(stage, batch, runner::workers, download::Blocking::on_the_loop);
    if (!error.empty()) throw std::runtime_error("on " + stage + ", " + error);
    return {stopwatch.now(), {server.most_waiting(), threads}};
}

Measurement write_slow_file(const std::string& stage, Slowness slowness) {
    const auto runtime =
        is_coroutine_stage(stage) ? make_runtime(stage, {.threads = runner::workers}) : nullptr;
    SlowFile slow(slowness);
    RealClock stopwatch;
    if (runtime) {
        run(*runtime, ticker(slow));
    } else {
        run_jobs(stage, {2, 2, [&](std::size_t job) { write_or_tick(slow, job); }});
    }
    return {stopwatch.now(), {slow.ticks_in_stall}};
}

}  // namespace weft::compare

// Linked into the course's programs and tests, but not into the benchmarks or the installed
// library. It lists the tasks on SIGQUIT and when a test is slow, and names a task that holds its
// worker.
//
// It starts no thread, since the runtime takes other paths in a process that has only one.

#include <fmt/format.h>

#include <array>
#include <cstdlib>
#include <set>

#include <weft/hang_report.hpp>
#include <weft/supervisor.hpp>
#include <weft/trampoline.hpp>
#include <weft/watchdog.hpp>

#include "quit_signal.hpp"
#include "stopwatch.hpp"

// The name of the running test case. Only test programs define it.
[[gnu::weak]] std::string weft_test_case();

namespace weft {
namespace {

using namespace std::chrono_literals;

constexpr auto longest_hold = 100ms;

bool mode_is(std::string_view mode) {
    const char* setting = std::getenv("WEFT_WATCHDOG");
    return setting != nullptr && setting == mode;
}

std::chrono::seconds patience_with_tests() {
    const char* setting = std::getenv("WEFT_TEST_PATIENCE");
    return setting != nullptr ? std::chrono::seconds{std::atoi(setting)} : 30s;
}

std::string report(bool asked_for) {
    const std::string tasks = describe_all_tasks();
    const std::string heading =
        asked_for ? "weft: SIGQUIT."
                  : fmt::format("weft: the test \"{}\" is slow.", weft_test_case());
    return heading + (tasks.empty() ? " No task is alive.\n" : " These tasks are alive:\n" + tasks);
}

void count_runs(std::size_t under_way) {
    if (weft_test_case != nullptr) report_after(under_way > 0 ? patience_with_tests() : 0s);
}

class CourseWatchdog final : public Watchdog {
public:
    void resume(TaskRecord& task, std::coroutine_handle<> frame) override {
        if (!task.is_listed()) task.join_list();
        const Stopwatch stopwatch;
        run_frames(frame);
        if (stopwatch.has_passed(longest_hold)) name_once(task);
    }

private:
    void name_once(const TaskRecord& task) {
        if (mode_is("quiet")) return;
        const std::source_location place = task.origin().spawned_at;
        const std::string who =
            fmt::format("{} (spawned at {}:{})", task.name(), place.file_name(), place.line());
        const std::lock_guard guard(mutex_);
        if (!named_.insert(who).second) return;
        fmt::print(stderr, "weft: {} held its worker for over {} ms without suspending.\n", who,
                   longest_hold.count());
    }

    std::mutex mutex_;
    std::set<std::string> named_;
};

}  // namespace
}  // namespace weft

extern "C" [[gnu::constructor]] void weft_start_watchdog() {
    if (weft::mode_is("off")) return;
    // Never destroyed, since a static may run tasks at exit; not on the heap, since a program may
    // clear the pointer, and it would then pass for a leak.
    alignas(weft::CourseWatchdog) static std::array<std::byte, sizeof(weft::CourseWatchdog)> place;
    weft::watchdog = new (place.data()) weft::CourseWatchdog;
    weft::on_count_of_runs = weft::count_runs;
    weft::report_on_sigquit(weft::report);
}

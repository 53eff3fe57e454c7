// misbehave STAGE spin|yield|hold: a program for the watchdog to report on.

#include <atomic>
#include <thread>

#include <weft/run.hpp>
#include <weft/sleep.hpp>
#include <weft/stages.hpp>

using namespace std::chrono_literals;
using namespace weft;

namespace {

std::atomic<bool> for_ever = true;

Coro<> sleeper() {
    co_await sleep(1h);
}

Coro<> culprit(std::string_view how) {
    print(only_one_thread() ? "one thread" : "several threads");
    while (how == "spin" && for_ever) continue;
    while (how == "yield") co_await yield();
    for (int round = 0; round < 2; ++round) {
        std::this_thread::sleep_for(500ms);
        co_await yield();
    }
}

Coro<> parent(std::string_view how) {
    spawn(sleeper());
    co_await sleep(1ms);
    co_await spawn(culprit(how));
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    run(*make_runtime(argv[1]), parent(argv[2]));
}

// Waiting for another thread to reach some state, without guessing how long that takes.
#pragma once

#include <unistd.h>

#include <atomic>
#include <chrono>
#include <fstream>
#include <string>
#include <thread>

namespace weft::test {

// Waits until `holds()`. It gives up, with false, just before `weft check` would stop the run, so
// that a wrong answer gets the test's own message.
template <class Condition>
[[nodiscard]] bool comes_true(Condition holds) {
    // Counted in naps, not by the clock: a busy machine stretches the naps, and so the patience.
    for (int naps = 0; naps < 500; ++naps) {
        if (holds()) return true;
        std::this_thread::sleep_for(std::chrono::milliseconds{4});
    }
    return holds();
}

// Whether the kernel has this thread of ours asleep. `id` is its gettid().
inline bool is_asleep(pid_t id) {
    std::string status;
    std::getline(std::ifstream("/proc/self/task/" + std::to_string(id) + "/stat"), status);
    return status.find(") S ") != std::string::npos;
}

// Waits until a thread sleeps on several looks in a row, and so is not just passing through a lock.
// `id` may still be 0. It stops early, with false, once `ended` is true.
[[nodiscard]] inline bool falls_asleep(const std::atomic<pid_t>& id,
                                       const std::atomic<bool>& ended = false) {
    int looks = 0;
    const auto settled = [&] {
        looks = id != 0 && is_asleep(id) ? looks + 1 : 0;
        return ended || looks == 3;
    };
    return comes_true(settled) && !ended;
}

// A thread that a test can watch. It is joined when this object goes.
class OtherThread {
public:
    template <class Work>
    explicit OtherThread(Work work)
        : thread_([this, work] {
              id_ = gettid();
              work();
              ended_ = true;
          }) {}

    // Waits until it sleeps in some call, which gives true, or has ended.
    [[nodiscard]] bool blocks() const { return falls_asleep(id_, ended_); }
    [[nodiscard]] bool ends() const {
        return comes_true([&] { return ended_.load(); });
    }
    [[nodiscard]] pthread_t handle() { return thread_.native_handle(); }
    void join() { thread_.join(); }

private:
    std::atomic<pid_t> id_ = 0;
    std::atomic<bool> ended_ = false;
    std::jthread thread_;
};

// Jobs that call meet() find out whether `count` of them can run at the same time.
class Meeting {
public:
    explicit Meeting(int count) : count_(count) {}

    void meet() {
        ++arrived_;
        if (!comes_true([&] { return arrived_ >= count_ || missed_; })) missed_ = true;
    }
    [[nodiscard]] bool all_met() const { return arrived_ >= count_ && !missed_; }

private:
    int count_;
    std::atomic<int> arrived_ = 0;
    std::atomic<bool> missed_ = false;
};

}  // namespace weft::test

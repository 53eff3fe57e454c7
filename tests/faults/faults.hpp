// What the tests of faults share. book/reference/promises.md lists each fault with its guard.
#pragma once

#include <sys/socket.h>

#include <support/each_stage.hpp>
#include <weft/sleep.hpp>
#include <weft/socket.hpp>

namespace weft::test {

using namespace std::chrono_literals;
using Words = std::vector<std::string>;

// A million in a release build and 5,000 otherwise, unless WEFT_TEST_MILLION says otherwise.
inline int million() {
    if (const char* size = std::getenv("WEFT_TEST_MILLION")) return std::atoi(size);
#ifdef NDEBUG
    return 1'000'000;
#else
    return 5'000;
#endif
}

template <class Body>
void on_every_stage(Body body) {
    on_stages(coroutine_stages(), body);
}

// On `event-loop` a read holds the whole loop, so nothing can happen while one is pending.
template <class Body>
void on_stages_with_async_io(Body body) {
    on_stages({coroutine_stages().begin() + 1, coroutine_stages().end()}, body);
}

// With one worker, where the order of tasks is no race.
template <class T>
T run_alone(const std::string& stage, Coro<T> main) {
    return run(*make_runtime(stage, {.threads = 1, .virtual_clock = true}), std::move(main));
}

// On a virtual clock, time moves only once every other task has parked.
inline Sleep let_others_park() {
    return sleep(1ms);
}

// How awaiting `work` ends: "ok", "cancelled", or the message of its exception.
template <class Work>
Coro<std::string> ending_of(Work work) {
    try {
        co_await work;
    } catch (...) {
        co_return describe(std::current_exception());
    }
    co_return "ok";
}

// Calls a function as it goes, to see a frame unwind.
class AtExit {
public:
    explicit AtExit(std::function<void()> action) : action_(std::move(action)) {}
    AtExit(const AtExit&) = delete;
    ~AtExit() { action_(); }

private:
    std::function<void()> action_;
};

// Words from tasks on any thread, in the order in which they came.
class Log {
public:
    void add(std::string word) {
        const std::lock_guard guard(mutex_);
        words_.push_back(std::move(word));
    }
    Words words() {
        const std::lock_guard guard(mutex_);
        return words_;
    }

private:
    std::mutex mutex_;
    Words words_;
};

// A count that a thread can block on. The limit only keeps a failure from being a hang.
class Tally {
public:
    void add() {
        const std::lock_guard guard(mutex_);
        ++count_;
        changed_.notify_all();
    }
    bool reaches(int count) {
        std::unique_lock guard(mutex_);
        return changed_.wait_for(guard, 60s, [&] { return count_ >= count; });
    }

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    int count_ = 0;
};

// Counts what a runtime reports, by kind, while it lives.
class Census : private TraceSink {
public:
    int operator[](TraceKind kind) const { return counts_[static_cast<int>(kind)]; }

private:
    void record(const TraceEvent& event) override { ++counts_[static_cast<int>(event.kind)]; }

    std::array<std::atomic<int>, 32> counts_{};
    TraceScope scope_{this};
};

// How often `work` made the runtime go idle or run a job. A busy loop does one or the other.
inline Coro<int> stirrings_during(Coro<> work, const Census& census) {
    std::atomic<int> idled = 0;
    auto& keep_going = this_loop->runtime().keep_going;
    const auto original = keep_going;
    const AtExit restore([&] { keep_going = original; });
    keep_going = [&](bool expecting) {
        ++idled;
        return original(expecting);
    };
    const int runs_before = census[TraceKind::run];
    co_await work;
    co_return idled + census[TraceKind::run] - runs_before;
}

// A socket for tasks, and its other end, on which the test makes plain system calls.
struct Wire {
    Wire() {
        std::array<int, 2> ends{};
        checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends.data()), "socketpair");
        near = Socket(Descriptor(ends[0], Kernel::real()));
        far = Fd(ends[1]);
    }
    void feed(std::string_view bytes) const {
        checked(send(far.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL), "send");
    }

    Socket near;
    Fd far;
};

// One read of at most `size` bytes.
inline Coro<std::string> read_some(const Socket& socket, std::size_t size = 64) {
    std::string buffer(size, '\0');
    const std::size_t count = co_await socket.read(buffer);
    buffer.resize(count);
    co_return buffer;
}

}  // namespace weft::test

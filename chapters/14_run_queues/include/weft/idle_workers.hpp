// Who is working, who is asleep, and who keeps watch.
//
// The obvious way to share work is to wake a sleeper on each push. That costs a system call, and
// drags two tasks that talk to each other onto two cores, where they run slower than on one. So a
// push wakes nobody. Instead one rule holds:
//
//     while any worker is working and any is not, one of those that are not is the watcher.
//
// The watcher only naps, and looks for work between naps. No wake-up can be lost, because none is
// needed; and once all are idle the watcher sleeps too, so an idle runtime uses no CPU.
#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <vector>

namespace weft {

class IdleWorkers {
public:
    // What it needs of the runtime. Each is called with the mutex held.
    class Host {
    public:
        virtual ~Host() = default;
        // Ends that worker's sleep, or cancels its next one.
        virtual void nudge(int worker) = 0;
        // All are asleep. Returns false if the run is over.
        virtual bool all_asleep(bool io_pending) = 0;
    };

    enum class Rest : std::uint8_t { nap, sleep, stop };

    // They all start as working. With `keep_watch` off, there is never a watcher.
    IdleWorkers(Host& host, int count, bool keep_watch);

    // A worker goes round: stop_working, then lie_down and get_up until it finds a job,
    // start_working.
    void stop_working(int worker);
    Rest lie_down(int worker, bool io_pending);
    void get_up(int worker);
    void start_working(int worker);

    // Runs `publish`, which makes a job visible to all, and sees that someone will look for it.
    template <class Publish>
    void announce(Publish publish) {
        const std::lock_guard guard(mutex_);
        publish();
        wake_a_watcher();
    }

private:
    static constexpr int nobody = -1;
    enum class State : std::uint8_t { working, looking, asleep, asleep_on_io };

    [[nodiscard]] int count(State state) const { return counts_[static_cast<int>(state)]; }
    void set(int worker, State state);
    void wake_a_watcher();
    void stop_all();

    Host& host_;
    const bool keep_watch_;
    std::mutex mutex_;  // guards all that follows
    std::vector<State> states_;
    std::array<int, 4> counts_{};
    int watcher_ = nobody;
    bool work_since_last_nap_ = false;
    bool stopped_ = false;
};

}  // namespace weft

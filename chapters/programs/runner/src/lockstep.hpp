// A virtual clock under which real threads take turns: one runs, until it waits or is made to give
// way. So a run on several threads repeats exactly, and a seed picks another of its interleavings.
//
// A thread is known by a key, which is any address. Only the thread whose turn it is may admit,
// wait, wake or leave.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>

#include <weft/clock.hpp>

namespace weft::runner {

class Lockstep : public Clock {
public:
    // With seed 0 a thread keeps its turn until it waits, and turns go first come, first served.
    explicit Lockstep(unsigned seed) : seed_(seed), random_(seed) {}

    Time now() override;
    void block_until(Time deadline) override;
    void idle_until(Time deadline, Driver& driver, bool outside_work) override;
    void interrupt(Driver& driver) override { wake(&driver); }

    // Queues a thread for a turn, before it starts. The first to be admitted has the first turn.
    void admit(const void* key);
    // What such a thread does first, and last.
    void enter(const void* key);
    void leave();

    void wait_for_wake();
    void wake(const void* key);
    // Lets every other thread that is ready go first.
    void give_way();
    // A point at which the system might have run another thread. The seed decides if it does.
    void maybe_give_way();

    // The earliest timer of any loop. A napping worker wakes for it, since its owner may be
    // blocked.
    std::function<Time()> next_timer;

private:
    struct Thread {
        std::condition_variable has_turn;
        bool waiting = false;
        bool missed_something = false;  // another thread has run since its nap began
        Time deadline = never;
    };
    using Guard = std::unique_lock<std::mutex>;

    void wait(Guard& guard, Time deadline, bool nap);
    void requeue(Guard& guard);
    void pass_turn();
    void make_ready(Thread& thread);
    void note_progress();
    void end_naps();
    void advance();
    unsigned draw(std::size_t choices);

    const unsigned seed_;
    std::mutex mutex_;  // guards all that follows
    std::uint64_t random_;
    Time now_{};
    std::map<const void*, Thread> threads_;
    Thread* current_ = nullptr;
    std::deque<Thread*> ready_;
    std::multimap<Time, Thread*>
        waiting_;  // those with a deadline or a nap, in the order they came
};

}  // namespace weft::runner

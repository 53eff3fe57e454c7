// The event loop: run what is ready, sleep until something else is, and go round again.
#pragma once

#include <memory>

#include <weft/driver.hpp>
#include <weft/job.hpp>
#include <weft/mailbox.hpp>
#include <weft/report.hpp>
#include <weft/timers.hpp>

namespace weft {

class Loop;
class Runtime;

// The loop that this thread is running, if any.
inline constinit thread_local Loop* this_loop = nullptr;

class Loop {
public:
    // After this many jobs the loop looks at timers and I/O, however many more are ready.
    static constexpr int jobs_per_turn = 64;

    // `index` tells a runtime's loops apart, once chapter 14 gives it several.
    Loop(Runtime& runtime, int index, std::unique_ptr<Driver> driver, ReadyQueue& ready);

    // This thread's loop. Where there is none, it throws a Misuse that names `caller`.
    static Loop& current(const char* caller) {
        if (this_loop == nullptr) throw_no_loop(caller);
        return *this_loop;
    }

    // Queues a job that belongs to this loop. Any thread may call it.
    void schedule(Job& job) {
        if (this_loop == this) {
            push(job);
        } else {
            schedule_from_outside(job);
        }
    }

    // The rest is for the loop's own thread.
    void run() noexcept;  // if its driver fails there is no way to unwind the tasks
    void push(Job& job) {
        trace(TraceKind::ready, &job, queue_id_);
        ready_.push(job);
    }
    void set_timer(Timer& timer, Delay delay) { timers_.set(timer, clock_.now(), delay); }

    // The steps of a turn that a ReadyQueue needs in order to wait.
    void sleep(Time latest = never);
    void check_io();
    void collect_work();
    void discard_leftovers();

    [[nodiscard]] Runtime& runtime() const { return runtime_; }
    [[nodiscard]] int index() const { return index_; }
    [[nodiscard]] Clock& clock() const { return clock_; }
    [[nodiscard]] Driver& driver() const { return *driver_; }
    [[nodiscard]] ReadyQueue& ready() const { return ready_; }
    [[nodiscard]] TraceId queue_id() const { return queue_id_; }
    Timers& timers() { return timers_; }
    Mailbox& mailbox() { return mailbox_; }

private:
    [[noreturn]] static void throw_no_loop(const char* caller);
    void schedule_from_outside(Job& job);
    bool turn();
    bool run_ready_jobs();

    Runtime& runtime_;
    const int index_;
    Clock& clock_;
    std::unique_ptr<Driver> driver_;
    ReadyQueue& ready_;
    const TraceId queue_id_;
    Timers timers_;
    Mailbox mailbox_;
};

}  // namespace weft

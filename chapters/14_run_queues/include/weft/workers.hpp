// Several cores are several loops, each on a thread of its own, with its own timers and driver.
// The runtimes built on this differ only in their ready queues.
#pragma once

#include <weft/idle_workers.hpp>
#include <weft/runtime.hpp>
#include <weft/shared_queue.hpp>
#include <weft/uring_driver.hpp>

namespace weft {

// The number of cores that this process may use.
int core_count();

struct WorkerOptions {
    int threads = core_count();  // the thread that calls run is one of them
    std::function<std::unique_ptr<Driver>()> make_driver = make_best_driver;
    std::unique_ptr<Clock> clock = std::make_unique<RealClock>();  // all the workers share it
};

class Workers : public Runtime, private IdleWorkers::Host {
public:
    static constexpr int most_threads = 1024;

    // A worker's ready queue. Its loop sleeps by one rule, whichever kind of queue it is.
    class Queue : public ReadyQueue {
    public:
        Queue(Workers& workers, int index) : workers_(workers), index_(index) {}
        bool wait_for_work() final { return workers_.wait_for_work(*this); }
        // Whether a pop is worth trying. It may first fetch work from elsewhere.
        virtual bool find_work() = 0;
        [[nodiscard]] Loop& loop() const { return workers_.loop(index_); }

    private:
        Workers& workers_;
        int index_;
    };

    void post(Job& job) override;

protected:
    Workers(WorkerOptions& options, bool loops_share_work);
    virtual void run_worker(Loop& loop) { loop.run(); }

    SharedQueue global_;  // what comes from outside, where loops share work

private:
    void run_loops() override;
    bool wait_for_work(Queue& queue);
    bool look_around(Queue& queue);
    void nudge(int worker) override;
    bool all_asleep(bool io_pending) override;

    IdleWorkers idle_;
};

}  // namespace weft

// A first-in, first-out queue of things to run: microtasks, a ready queue or a run queue.
#pragma once

#include <weft/semantics/clock.hpp>

#include <deque>
#include <functional>

namespace weft::semantics {

struct Job {
    TraceId task = 0;  // the task that it resumes, or 0 for a plain callback
    std::function<void()> work;
    std::string_view name{};  // of a callback
};

class Queue {
public:
    explicit Queue(Clock& clock) : clock_(clock) {}

    [[nodiscard]] bool empty() const { return jobs_.empty(); }
    [[nodiscard]] std::size_t size() const { return jobs_.size(); }

    void push(Job job) {
        if (job.task == 0) {
            job.task = clock_.new_id();
            clock_.report(TraceKind::spawn, job.task, 0, job.name);
        }
        clock_.report(TraceKind::ready, job.task);
        jobs_.push_back(std::move(job));
    }

    void run_first() {
        const Job job = std::move(jobs_.front());
        jobs_.pop_front();
        const bool callback = !job.name.empty();  // a task reports its own steps
        if (callback) clock_.report(TraceKind::run, job.task);
        job.work();
        if (callback) clock_.report(TraceKind::finish, job.task, 0, "ok");
    }

private:
    Clock& clock_;
    std::deque<Job> jobs_;
};

}  // namespace weft::semantics

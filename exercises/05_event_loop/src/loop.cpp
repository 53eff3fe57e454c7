#include <weft/todo.hpp>

#include <weft/loop.hpp>

#include <algorithm>

#include <weft/errors.hpp>
#include <weft/runtime.hpp>

namespace weft {

Loop::Loop(Runtime& runtime, int index, std::unique_ptr<Driver> driver, ReadyQueue& ready)
    : runtime_(runtime),
      index_(index),
      clock_(runtime.clock()),
      driver_(std::move(driver)),
      ready_(ready),
      queue_id_(ready.is_shared() ? shared_queue : static_cast<TraceId>(index)),
      mailbox_(clock_, *driver_) {}

void Loop::run() noexcept {
    this_loop = this;
    collect_work();
    while (turn()) continue;
    this_loop = nullptr;
}

// Returns false when the run is over.
bool Loop::turn() {
    const bool more_ready = run_ready_jobs();
    if (more_ready) {
        check_io();
    } else if (!ready_.wait_for_work()) {
        return false;
    }
    collect_work();
    return true;
}

// Returns false if the queue ran dry.
bool Loop::run_ready_jobs() {
    // exercise 05.1
    // Run what is ready (build)
    //
    // Take jobs from the ready queue and run them, but no more than `jobs_per_turn` of them.
    //
    // `ready_.pop()` gives the oldest job, or null if there is none. Call `trace(TraceKind::run,
    // job)`, so that timelines see it, and then `job->run()`. A job may free itself, so do not use
    // it afterwards.
    //
    // Return false if the queue ran dry, and true if you stopped because the turn's budget was
    // spent.
    //
    //     ./weft check 05.1      ./weft hint 05.1
    weft::todo();
    // exercise end
}

void Loop::sleep(Time latest) {
    if (!mailbox_.try_to_sleep()) return check_io();
    const bool outside_work = driver_->has_io_pending() || runtime_.has_remotes();
    clock_.idle_until(std::min(latest, timers_.next_deadline()), *driver_, outside_work);
    mailbox_.woke_up();
}

// Until chapter 09 there is no I/O, and this does nothing.
void Loop::check_io() {
    if (driver_->has_io_pending()) driver_->wait(Duration::zero());
}

void Loop::collect_work() {
    for (Job* job : mailbox_.take_all()) ready_.push(*job);
    timers_.fire_due(clock_);
}

void Loop::discard_leftovers() {
    for (Job* job : mailbox_.take_all()) job->discard();
    while (Job* job = ready_.pop()) job->discard();
    timers_.abandon_all();
}

// Until chapter 14 loops share no work, and the job goes to the mailbox.
void Loop::schedule_from_outside(Job& job) {
    if (!runtime_.loops_share_work()) {
        trace(TraceKind::ready, &job, queue_id_);
        mailbox_.post(job);
    } else if (this_loop != nullptr && &this_loop->runtime_ == &runtime_) {
        this_loop->push(job);
    } else {
        runtime_.post(job);
    }
}

void Loop::throw_no_loop(const char* caller) {
    throw Misuse(std::string(caller) + " needs a running loop, and this thread has none");
}

}  // namespace weft

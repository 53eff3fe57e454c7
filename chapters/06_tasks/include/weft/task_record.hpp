// A task as its loop sees it: a job that resumes a chain of frames, and a future of their result.
//
//   spawn -> ready -> running -> done
//              ^         |
//              +- parked +
//
// From chapter 14 on, a wake or a cancel may come from another thread while the task is parking.
// Each of parking, unparking and cancelling holds park_lock_, so they never overlap. Locks are
// taken in this order: the list of tasks, the task, the thing that it waits for.
#pragma once

#include <weft/future_state.hpp>
#include <weft/origin.hpp>
#include <weft/runtime.hpp>
#include <weft/wait.hpp>

namespace weft {

struct TaskEntry;

class TaskRecord : public FutureState {
public:
    // A child is cancelled by its parent (chapter 07); any other task when main ends.
    enum class Kind : std::uint8_t { independent, child };

    void run() noexcept final;
    void discard() noexcept final {}
    // Parks it on the wait of which this thread has just been left a note. Chapter 15 calls it too.
    void park() noexcept;

    // Asks it to stop. It meets the request at its next wait, or in the one that it is in.
    bool cancel() final;
    // For the thread that is running it.
    [[nodiscard]] bool must_stop() const { return cancel_requested_.is_set() && !shielded; }
    // Ends its wait, if that can be aborted. With `force`, a shield does not protect it.
    bool interrupt(bool force);

    [[nodiscard]] std::string name() const final;
    [[nodiscard]] Origin origin() const { return origin_of(origin_); }
    [[nodiscard]] Kind kind() const { return kind_; }

    // Calls `look(wait)`, while the task cannot move on. `wait` is null unless it is parked.
    void inspect(const std::function<void(const Wait*)>& look);
    [[nodiscard]] bool is_listed() const { return entry_ != nullptr; }
    void join_list();
    void leave_list();

    bool shielded = false;  // chapter 07: while it is set, a cancel is held back

protected:
    // It has two owners: its handle, and itself until it is done.
    TaskRecord(Loop& home, Kind kind, Origin origin)
        : FutureState(home, 2), kind_(kind), origin_(id_of(origin)) {}

    void begin_at(std::coroutine_handle<> frame) {
        frame_ = frame;
        if (tracing()) trace_spawn();
    }
    [[nodiscard]] virtual bool has_value() const = 0;
    virtual void set_error(std::exception_ptr error) = 0;

private:
    enum class Phase : std::uint8_t { fresh, started, parked };

    void resume();
    // When main ends, only the tasks that are listed are cancelled. Any other cancels itself here.
    void notice_wind_down() {
        const bool main_has_ended = this_loop->runtime().winding_down.is_set();
        if (main_has_ended && kind_ == Kind::independent) cancel_requested_.set();
    }
    void unpark();
    bool enlist(Wait& wait);
    void end();
    void trace_spawn();

    Kind kind_;
    OriginId origin_;
    Phase phase_ = Phase::fresh;
    Flag cancel_requested_;
    Lock park_lock_;                 // guards entry_ and its wait
    std::coroutine_handle<> frame_;  // where it goes on
    TaskEntry* entry_ = nullptr;     // null until it first parks
};

// Throws Cancelled if the running task has been asked to stop.
inline void throw_if_cancelled() {
    if (running.task != nullptr && running.task->must_stop()) throw_cancelled();
}

inline void Wait::wake() noexcept {
    task_->loop().schedule(*task_);
}

}  // namespace weft

// The one way for a task to wait. Sleeping, joining, channels and I/O are each a Wait.
//
// A Wait is an awaiter. Its await_suspend only leaves a note. Once the frame is safely suspended,
// the task reads the note and enlists the wait with whatever will wake it. So nothing can resume
// the task while it is still running, and cancellation and the hang report live in one place.
#pragma once

#include <weft/todo.hpp>

#include <coroutine>
#include <source_location>
#include <string>

#include <weft/errors.hpp>

namespace weft {

class TaskRecord;
class Wait;

// What this thread is running.
struct Running {
    // So many waits may succeed at once before the task must let others run.
    static constexpr int full_budget = 128;

    TaskRecord* task = nullptr;
    Wait* wait = nullptr;  // the note: where the task has just suspended, and on what
    std::coroutine_handle<> frame;
    int budget = 0;
    bool ending = false;  // the task has ended, and is waking its joiners (for chapter 15)
};
inline constinit thread_local Running running;

class Wait {
public:
    Wait() = default;
    explicit Wait(std::source_location where) : where_(where) {}
    Wait(const Wait&) = default;  // only before it is awaited
    virtual ~Wait() = default;

    bool await_ready() { return false; }
    void await_suspend(std::coroutine_handle<> frame,
                       std::source_location where = std::source_location::current()) {
        if (running.task == nullptr) throw_no_task();
        if (where_.line() == 0) where_ = where;
        // exercise 06.1 note
        // Run a task until it waits (build)
        //
        // A task is a job. When the loop runs it, it resumes its frames until they stop, and then
        // has to find out why they stopped. The thread-local `running` carries the answer. There
        // are two holes.
        //
        // `note`, in wait.hpp: the frame is suspending on this wait. Store the wait in
        // `running.wait` and the frame in `running.frame`, and do nothing else.
        //
        // `run`, in task_record.cpp: start `running` afresh, with `.task = this` and `.budget =
        // Running::full_budget`. Call `resume()`, which returns once the frames have stopped. Set
        // `running.task` back to null. If a note was left, call `park()`; if not, the task is over:
        // call `end()`.
        //
        //     ./weft check 06.1      ./weft hint 06.1
        weft::todo();
        // exercise end
    }
    void await_resume() const {
        if (aborted_) throw_cancelled();
    }

    // Queues the task. Afterwards the wait may be gone at any moment, so do not touch it.
    void wake() noexcept;

    // For the hang report and timelines: "sleep(1s)", and the task awaited, if it is one.
    [[nodiscard]] virtual std::string name() const = 0;
    [[nodiscard]] virtual const TaskRecord* awaited_task() const { return nullptr; }
    [[nodiscard]] std::source_location where() const { return where_; }

protected:
    // Arranges for one call of wake. Returns false instead if there is nothing to wait for.
    virtual bool enlist() noexcept = 0;
    // The task is cancelled (chapter 07). Undoes enlist, or returns false if a wake is still to
    // come.
    virtual bool abort() noexcept = 0;

    // For an await_ready that finds its work done. With the budget spent, the task goes to the back
    // of the queue all the same, so that one which never has to wait cannot starve the rest.
    bool carry_on() { return --running.budget > 0 || go_to_back(); }
    bool go_to_back() {
        satisfied_ = true;
        return false;
    }

    [[nodiscard]] const TaskRecord* task() const { return task_; }

private:
    friend class TaskRecord;
    [[noreturn]] void throw_no_task() const;

    TaskRecord* task_ = nullptr;
    std::source_location where_;
    bool satisfied_ = false;
    bool aborted_ = false;
};

}  // namespace weft

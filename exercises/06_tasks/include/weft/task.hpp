// spawn makes a Coro into a Task: a coroutine that the loop drives, and a Future of its result.
#pragma once

#include <weft/todo.hpp>

#include <concepts>

#include <weft/coro.hpp>
#include <weft/future.hpp>

namespace weft {

template <class T>
class TaskState final : public TaskRecord {
public:
    TaskState(Loop& home, Kind kind, Coro<T>& coro, std::source_location where)
        : TaskRecord(home, kind, {coro.function(), where}) {
        begin_at(coro.start(outcome));
    }

    [[nodiscard]] std::exception_ptr error() const override { return outcome.error(); }
    void* outcome_address() override { return &outcome; }

    Outcome<T> outcome;

private:
    [[nodiscard]] bool has_value() const override { return outcome.has_value(); }
    void set_error(std::exception_ptr error) override { outcome.set_error(std::move(error)); }
};

// Dropping the handle does not stop the task.
template <class T = void>
class Task : public Future<T> {
public:
    Task() = default;
    explicit Task(TaskState<T>& state) : Future<T>(Shared(&state)) {}
};

// Queues the coroutine and returns at once: none of it has run yet.
template <class T>
Task<T> spawn(Coro<T> coro, std::source_location where = std::source_location::current(),
              TaskRecord::Kind kind = TaskRecord::Kind::independent) {
    Loop& here = Loop::current("spawn");
    Loop& home = here.runtime().home_for_task(here);  // `here`, until chapter 14
    // exercise 06.3
    // Spawn a task (build)
    //
    // Turn the coroutine into a task that the loop will run when its turn comes.
    //
    // `new TaskState<T>(home, kind, coro, where)` makes the task's record and takes the coroutine's
    // frame. The record is a `Job`, and `home.schedule(job)` queues one. `Task<T>(record)` is the
    // handle to return. Both take a reference. The record frees itself, so there is no `delete` to
    // write.
    //
    //     ./weft check 06.3      ./weft hint 06.3
    weft::todo();
    // exercise end
}

// A lambda's captures live in the lambda, not in its frame. This frame keeps the lambda alive.
template <std::invocable Function>
std::invoke_result_t<Function&> lambda(Function function) {
    co_return co_await function();
}

// spawn([=]() -> Coro<> { ... }), with no call after it, is the safe way to spawn a lambda.
template <std::invocable Function>
auto spawn(Function function, std::source_location where = std::source_location::current()) {
    return spawn(lambda(std::move(function)), where);
}

}  // namespace weft

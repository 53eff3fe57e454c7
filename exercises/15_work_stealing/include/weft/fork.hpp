// What fork_join is made of. A fork is a call that another worker is welcome to take.
//
// The parent offers its children, then takes them back one by one and calls each on its own stack.
// Nearly always that is all: no task is made and no queue is touched. A child becomes a task only
// if a thief takes it, or it has to wait; the parent then joins those, as when_all would.
#pragma once

#include <weft/todo.hpp>

#include <weft/offer_deque.hpp>
#include <weft/scope.hpp>

namespace weft {

class Forks;

// One child, kept in the parent's frame.
class Fork : public Job {
public:
    // On a thief: it becomes a task.
    void run() noexcept final;

protected:
    friend class Forks;
    // Calls it here. Returns null once it has its value, or else the task that it has become.
    virtual FutureState* call() noexcept = 0;
    virtual FutureState& spawn() noexcept = 0;

    Forks* siblings_ = nullptr;
};

// The children of one fork_join.
class Forks {
public:
    explicit Forks(std::source_location where) : where_(where) {}

    // Runs children 0 to count - 1, where `child(i)` gives each. True if all have their values.
    template <class Child>
    bool run(std::size_t count, Child child) noexcept {
        // exercise 15.6
        // Offer, then take back (build)
        //
        // Run the children; `child(i)` gives a `Fork&`. First set each one's `siblings_` to `this`,
        // and `push` all but child 0 on `offers`, so that the LAST child is the oldest offer. Then
        // `run_here(child(i))` for each in order: child 0 at once, and each other only after
        // `offers->take_back()` has returned true. If that fails, this child and all after it were
        // stolen: tell `scope_.expect(how_many)` and return false. Otherwise return `all_called_`.
        // `offers` is null on a lone worker, which just runs them all.
        //
        //     ./weft check 15.6      ./weft hint 15.6
        weft::todo();
        // exercise end
    }

    // Waits for the children that became tasks, and throws the first failure.
    Coro<> join();
    [[nodiscard]] std::source_location where() const { return where_; }

private:
    friend class Fork;

    void run_here(Fork& fork) noexcept {
        // Calls nest on the thread's stack, so past this depth a child starts afresh as a task.
        constexpr int deepest = 100;
        static constinit thread_local int depth = 0;
        FutureState* task = ++depth <= deepest ? fork.call() : &fork.spawn();
        --depth;
        if (task == nullptr) return;
        all_called_ = false;
        scope_.add(*task);
    }

    Scope scope_{"fork_join", Scope::Decider::first_without_value};
    std::source_location where_;
    bool all_called_ = true;
};

template <class T>
class ForkOf final : public Fork {
public:
    explicit ForkOf(Coro<T>&& coro) : coro_(std::move(coro)) { coro_.check_unused(); }
    ForkOf(ForkOf&& other) noexcept : coro_(std::move(other.coro_)) {}  // only before it runs

    Value<T> take() { return task_.valid() ? value_of(task_) : std::move(outcome_.get()); }

private:
    FutureState* call() noexcept override {
        if (running.task->shielded) return &spawn();  // or the shield would cover the child too
        const typename Coro<T>::Handle frame = coro_.start(outcome_);
        run_frames(frame);
        if (outcome_.has_value()) [[likely]]
            return nullptr;
        return outcome_.empty() ? &become_task(frame) : &become_failure();
    }

    FutureState& spawn() noexcept override {
        task_ = as_child(std::move(coro_), siblings_->where());
        return task_.state();
    }

    // It has suspended. A new task takes over its frames and its wait, and the parent goes on.
    [[gnu::cold]] FutureState& become_task(typename Coro<T>::Handle frame) {
        if (running.wait == nullptr)
            fatal("a fork suspended on an awaiter that is not a weft::Wait");
        Coro<T> started(frame, coro_.function());
        auto* task =
            new TaskState<T>(*this_loop, TaskRecord::Kind::child, started, siblings_->where());
        task_ = Task<T>(*task);
        task->shielded = std::exchange(running.task->shielded, false);  // if it has raised one
        task->park();
        return *task;
    }

    [[gnu::cold]] FutureState& become_failure() {
        Promise<T> failure;
        failure.set_error(outcome_.error());
        task_ = failure.future();
        return task_.state();
    }

    Coro<T> coro_;
    Outcome<T> outcome_;
    Future<T> task_;
};

}  // namespace weft

// A result that is still to come, for tasks on a loop. Awaiting it suspends the task; it never
// blocks the thread. Compare ThreadFuture in chapter 03.
#pragma once

#include <weft/todo.hpp>

#include <weft/task_record.hpp>

namespace weft {

// Waits until a future is done.
class Join : public Wait, private Listener {
public:
    explicit Join(FutureState& future) : future_(future) {}

    bool await_ready() {
        if (future_.done() && carry_on()) return true;
        keep_alive_ = Shared::of(future_);
        return false;
    }
    [[nodiscard]] std::string name() const override { return future_.name(); }
    [[nodiscard]] const TaskRecord* awaited_task() const override {
        return dynamic_cast<const TaskRecord*>(&future_);
    }

protected:
    [[nodiscard]] FutureState& future() const { return future_; }

private:
    // exercise 06.5 wait
    // Await a task (build)
    //
    // One task waits for another by listening to its future. Write both ends.
    //
    // `wait`, in future.hpp: a `Join` is a `Wait` and a `Listener`. In `enlist`, add it to
    // `future_` with `add_listener(listener)`, which returns false if the future is done already.
    // In `abort`, undo that with `remove_listener(listener)`, which returns false if it is too
    // late. In `on_done`, `wake()` the task.
    //
    // `end`, in task_record.cpp: the task is over. `finish(ending, [] {})` marks its future as done
    // and tells the listeners; the empty lambda says that the result is already stored.
    // `drop_owner()` gives up the running task's share of the record, and frees the record if no
    // handle is left.
    //
    //     ./weft check 06.5      ./weft hint 06.5
    bool enlist() noexcept override { weft::todo(); }
    bool abort() noexcept override { weft::todo(); }
    void on_done(FutureState& /*future*/) noexcept override { weft::todo(); }
    // exercise end

    FutureState& future_;
    Shared keep_alive_;
};

// Copies of a future refer to the same result.
template <class T = void>
class Future {
public:
    using Result = T;

    Future() = default;
    explicit Future(Shared state) : state_(std::move(state)) {}

    [[nodiscard]] bool valid() const { return state_.get() != nullptr; }
    [[nodiscard]] bool done() const { return state().done(); }
    [[nodiscard]] bool cancelled() const {
        return state().ended_in(FutureState::Ending::cancelled);
    }
    [[nodiscard]] Loop& get_loop() const { return state().loop(); }
    // False if it is done already.
    bool cancel() const { return state().cancel(); }

    // The value, left in place, or the exception. It never waits: it must be done.
    Value<T>& result() const {
        if (!done()) throw Misuse("result() was called on a future that is not done: await it");
        if (!outcome_of(state()).has_value()) state().mark_heard();
        return outcome_of(state()).get();
    }

    // `callback(future)` is queued once it is done, and so never runs inside this call.
    CallbackId add_done_callback(
        std::function<void(const Future&)> callback,
        std::source_location where = std::source_location::current()) const {
        auto call = [self = *this, callback = std::move(callback)] { callback(self); };
        return weft::add_done_callback(state(), std::move(call), where);
    }
    // False if there is no such callback, or it has been queued already.
    bool remove_done_callback(CallbackId id) const { return state().remove_callback(id); }

    // Awaiting moves the value out, so only a future of void can be awaited more than once.
    auto operator co_await() const {
        struct Awaiter : Join {
            using Join::Join;
            T await_resume() {
                Join::await_resume();
                return take_from(future());
            }
        };
        return Awaiter(state());
    }

    // What awaiting gives, for a future that is known to be done.
    T take() const { return take_from(state()); }

    [[nodiscard]] FutureState& state() const {
        if (!valid()) throw_misuse("this task or future is empty: it was moved from, or never set");
        return *state_.get();
    }

private:
    static Outcome<T>& outcome_of(FutureState& state) {
        return *static_cast<Outcome<T>*>(state.outcome_address());
    }

    static T take_from(FutureState& state) {
        Outcome<T>& outcome = outcome_of(state);
        if (!outcome.has_value()) {
            state.mark_heard();
            // When a run winds down, a promise's owner may be cancelled just before its waiter.
            if (state.ended_in(FutureState::Ending::broken)) throw_if_cancelled();
        } else if (!std::is_void_v<T> && !state.claim_value()) {
            throw Misuse(state.name() + " was awaited twice: the first await took its value");
        }
        return outcome.take();
    }

    Shared state_;
};

}  // namespace weft

// The writing end of a Future. It is for code on a loop; another thread goes through a Remote.
#pragma once

#include <weft/future.hpp>

namespace weft {

template <class T = void>
class Promise {
public:
    Promise() : Promise(*new State(Loop::current("a Promise"))) {}
    Promise(Promise&&) noexcept = default;
    ~Promise() {
        if (!future_.valid() || future_.done()) return;
        state_->fail(Ending::broken, std::make_exception_ptr(BrokenPromise{}));
    }

    [[nodiscard]] Future<T> future() const { return future_; }

    // Each queues whoever waits. False means that the future was cancelled, and nothing was taken.
    bool set_value(Value<T>&& value = {}) {
        const Future<T> kept = share_if_unset();
        return state_->finish(Ending::value, [&] { state_->outcome.set_value(std::move(value)); });
    }
    bool set_value(const Value<T>& value) { return set_value(Value<T>(value)); }
    bool set_error(const std::exception_ptr& error) {
        const Future<T> kept = share_if_unset();
        return state_->fail(FutureState::ending_for(error), error);
    }

private:
    using Ending = FutureState::Ending;

    struct State final : FutureState {
        explicit State(Loop& loop) : FutureState(loop, 1) {}
        [[nodiscard]] std::exception_ptr error() const override { return outcome.error(); }
        void* outcome_address() override { return &outcome; }
        bool cancel() override {
            return fail(Ending::cancelled, std::make_exception_ptr(Cancelled{}));
        }
        bool fail(Ending ending, const std::exception_ptr& error) {
            return finish(ending, [&] { outcome.set_error(error); });
        }
        Outcome<T> outcome;
    };

    explicit Promise(State& state) : state_(&state), future_(Shared(&state)) {}

    // The setter keeps a share until it has finished, since a waiter on another thread may see the
    // result and drop this promise before then.
    Future<T> share_if_unset() const {
        if (this_loop == nullptr) {
            throw Misuse("a loop's Promise was set from a thread with no loop: post to a Remote");
        }
        if (future_.done() && !future_.cancelled()) throw Misuse("a promise was set twice");
        return future_;
    }

    State* state_;
    Future<T> future_;
};

}  // namespace weft

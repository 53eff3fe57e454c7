// The children of one parent, who cannot go on until they have all ended. when_all, race, timeout
// and task groups are each a Scope, and differ only in what decides it.
//
// The parent waits twice: until the scope is decided, or it is cancelled itself; and then, having
// cancelled whoever is left, until the last of them has unwound. Nothing aborts that second wait.
#pragma once

#include <vector>

#include <weft/promise.hpp>
#include <weft/task.hpp>

namespace weft {

class Scope {
public:
    // Which child decides the scope: the first to fail; to fail or be cancelled; to end at all.
    enum class Decider : std::uint8_t { first_error, first_without_value, first_to_end };

    Scope(const char* name, Decider rule) : name_(name), rule_(rule) {}
    Scope(const Scope&) = delete;

    // Any task may add a child, until join returns. One added after the decision is cancelled.
    void add(FutureState& child);
    // Counts children that another thread is about to add (chapter 15).
    void expect(int count);
    // Decides it now. Any thread may call it.
    void decide();

    // Returns once every child has ended. It decides the scope itself when `limit` has passed.
    Coro<> join(std::source_location where, Delay limit = never);

    // After join: the child that decided it, if one did.
    [[nodiscard]] FutureState* decider() const { return decider_.get(); }
    [[nodiscard]] bool timed_out() const { return timed_out_; }
    // Throws the decider's exception, if it has one.
    void rethrow() const;

private:
    struct Member;
    struct MemberLink : Link<MemberLink> {
        FutureState* child = nullptr;
    };
    class Parent;
    class Deadline;

    void on_end(Member& member, FutureState& child);
    [[nodiscard]] bool decides(const FutureState& child) const;
    bool cancel_children();
    void unlock_and_wake_parent(std::unique_lock<Lock>& guard);

    const char* name_;
    Decider rule_;
    Lock lock_;  // guards all that follows
    bool decided_ = false;
    bool cancelling_ = false;
    bool timed_out_ = false;
    int unfinished_ = 0;
    List<MemberLink> members_;
    Parent* parent_ = nullptr;  // while it is parked
    Shared decider_;
};

// Awaits anything, as a coroutine.
template <class Awaiter, class T = decltype(std::declval<Awaiter&>().await_resume())>
Coro<T> awaiting(Awaiter awaiter) {
    co_return co_await awaiter;
}

// The operands of when_all, race and timeout may be calls, which become tasks; tasks and futures;
// or waits, such as a sleep.
template <class T>
Future<T> as_child(Coro<T> coro, std::source_location where) {
    if (where.line() == 0) where = coro.function();
    return spawn(std::move(coro), where, TaskRecord::Kind::child);
}

template <class T>
Future<T> as_child(Future<T> future, std::source_location /*where*/) {
    return future;
}

template <class Awaiter>
    requires requires(Awaiter wait) { wait.await_resume(); }
auto as_child(Awaiter wait, std::source_location where) {
    return as_child(awaiting(std::move(wait)), where);
}

template <class Operand>
using ResultOf = typename decltype(as_child(std::declval<Operand>(), {}))::Result;

// Makes the operand a child of the scope. It cannot throw, since earlier children may be running:
// an operand that was used up already becomes a child that fails.
template <class Operand>
Future<ResultOf<Operand>> start_in(Scope& scope, Operand operand,
                                   std::source_location where) noexcept {
    using T = ResultOf<Operand>;
    try {
        Future<T> child = as_child(std::move(operand), where);
        scope.add(child.state());
        return child;
    } catch (const Misuse&) {
        Promise<T> failure;
        failure.set_error(std::current_exception());
        scope.add(failure.future().state());
        return failure.future();
    }
}

template <class Operand>
auto start_each_in(Scope& scope, std::vector<Operand>& operands, std::source_location where) {
    std::vector<Future<ResultOf<Operand>>> children;
    children.reserve(operands.size());
    for (Operand& operand : operands)
        children.push_back(start_in(scope, std::move(operand), where));
    return children;
}

// The result of a child that has ended, with Nothing standing for void.
template <class T>
Value<T> value_of(const Future<T>& child) {
    if constexpr (std::is_void_v<T>) {
        child.take();
        return {};
    } else {
        return child.take();
    }
}

}  // namespace weft

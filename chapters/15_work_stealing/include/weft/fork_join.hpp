// Splits a computation across cores: when_all for calls that seldom wait, at the price of a call.
//
// The children have all ended when it returns, so they may use the caller's variables. If one
// fails, those that are waiting are cancelled, and its exception is thrown.
#pragma once

#include <vector>

#include <weft/fork.hpp>

namespace weft {

// The awaiter. `Children` holds the forks, runs them and collects their values.
template <class Children>
class [[nodiscard("fork_join does nothing until it is awaited")]] ForkJoin {
public:
    template <class... Arguments>
    explicit ForkJoin(std::source_location where, Arguments&&... arguments)
        : children_(std::forward<Arguments>(arguments)...), forks_(where) {}
    ForkJoin(ForkJoin&& other) noexcept  // only before it is awaited
        : children_(std::move(other.children_)), forks_(other.forks_.where()) {}

    bool await_ready() {
        if (running.task == nullptr) throw_misuse("fork_join was awaited outside a task");
        throw_if_cancelled();
        return children_.run(forks_);
    }
    void await_suspend(std::coroutine_handle<> parent) {
        const Coro<>::Handle join = forks_.join().start(joined_);
        join.promise().caller = parent;
        transfer_to(join);
    }
    auto await_resume() {
        if (!joined_.empty()) joined_.take();
        return children_.take();
    }

private:
    Children children_;
    Forks forks_;
    Outcome<void> joined_;
};

template <class A, class B>
class TwoForks {
public:
    TwoForks(Coro<A>&& a, Coro<B>&& b) : first_(std::move(a)), second_(std::move(b)) {}

    bool run(Forks& forks) {
        return forks.run(2, [this](std::size_t i) -> Fork& {
            return i == 0 ? static_cast<Fork&>(first_) : second_;
        });
    }
    std::pair<Value<A>, Value<B>> take() { return {first_.take(), second_.take()}; }

private:
    ForkOf<A> first_;
    ForkOf<B> second_;
};

template <class T, class Child>
class ManyForks {
public:
    ManyForks(std::size_t count, Child&& child) : count_(count), child_(std::move(child)) {}

    bool run(Forks& forks) {
        children_.reserve(count_);
        for (std::size_t i = 0; i < count_; ++i) children_.emplace_back(child_(i));
        return forks.run(count_, [this](std::size_t i) -> Fork& { return children_[i]; });
    }
    std::vector<Value<T>> take() {
        std::vector<Value<T>> values;
        values.reserve(children_.size());
        for (ForkOf<T>& child : children_) values.push_back(child.take());
        return values;
    }

private:
    std::size_t count_;
    Child child_;  // kept, since it may be a lambda that is itself the coroutine
    std::vector<ForkOf<T>, pool::Allocator<ForkOf<T>>> children_;
};

// auto [left, right] = co_await fork_join(sum(first_half), sum(second_half));
template <class A, class B>
auto fork_join(Coro<A> first, Coro<B> second,
               std::source_location where = std::source_location::current()) {
    return ForkJoin<TwoForks<A, B>>(where, std::move(first), std::move(second));
}

// Forks child(0) to child(count - 1), and gives a vector of their results in that order.
template <std::invocable<std::size_t> Child>
auto fork_join(std::size_t count, Child child,
               std::source_location where = std::source_location::current()) {
    using T = typename std::invoke_result_t<Child&, std::size_t>::Result;
    return ForkJoin<ManyForks<T, Child>>(where, count, std::move(child));
}

}  // namespace weft

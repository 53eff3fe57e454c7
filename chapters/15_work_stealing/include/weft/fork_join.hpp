// Splits a computation across cores: when_all for calls that seldom wait, at the price of a call.
//
// The children have all ended when it returns, so they may use the caller's variables. If one
// fails, those that are waiting are cancelled, and its exception is thrown.
#pragma once

#include <optional>
#include <vector>

#include <weft/fork.hpp>

namespace weft {

// The awaiter. `Children` holds the forks, runs them and collects their values.
template <class Children>
class [[nodiscard("fork_join does nothing until it is awaited")]] ForkJoin {
public:
    template <class... Coros>
    explicit ForkJoin(std::source_location where, Coros&&... coros)
        : children_(std::forward<Coros>(coros)...), forks_(where) {}
    ForkJoin(ForkJoin&& other) noexcept  // only before it is awaited
        : children_(std::move(other.children_)), forks_(other.forks_.where()) {}

    bool await_ready() {
        if (running.task == nullptr) throw Misuse("fork_join was awaited outside a task");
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

template <class T>
class ManyForks {
public:
    explicit ManyForks(std::vector<Coro<T>>&& coros) {
        children_.reserve(coros.size());
        for (Coro<T>& coro : coros) children_.emplace_back(std::move(coro));
    }

    bool run(Forks& forks) {
        return forks.run(children_.size(), [this](std::size_t i) -> Fork& { return children_[i]; });
    }
    std::vector<Value<T>> take() {
        std::vector<Value<T>> values;
        values.reserve(children_.size());
        for (ForkOf<T>& child : children_) values.push_back(child.take());
        return values;
    }

private:
    std::vector<ForkOf<T>> children_;
};

// auto [left, right] = co_await fork_join(sum(first_half), sum(second_half));
template <class A, class B>
auto fork_join(Coro<A> first, Coro<B> second,
               std::source_location where = std::source_location::current()) {
    return ForkJoin<TwoForks<A, B>>(where, std::move(first), std::move(second));
}

// The results are in the order listed.
template <class T>
auto fork_join(std::vector<Coro<T>> children,
               std::source_location where = std::source_location::current()) {
    return ForkJoin<ManyForks<T>>(where, std::move(children));
}

}  // namespace weft

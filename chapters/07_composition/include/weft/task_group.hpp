// A block that can spawn tasks, and that does not end until they have.
#pragma once

#include <weft/scope.hpp>

namespace weft {

class TaskGroup {
public:
    explicit TaskGroup(Scope& scope) : scope_(scope) {}

    // The body and the group's tasks may call it.
    template <class T>
    Future<T> spawn(Coro<T> coro, std::source_location where = std::source_location::current()) {
        return start_in(scope_, std::move(coro), where);
    }
    template <std::invocable Function>
    auto spawn(Function function, std::source_location where = std::source_location::current()) {
        return spawn(lambda(std::move(function)), where);
    }

    // Cancels the body and every task. The group then ends without an error.
    void cancel() { scope_.decide(); }

private:
    Scope& scope_;
};

// co_await task_group([&](TaskGroup& group) -> Coro<> { group.spawn(...); co_return; });
//
// The first error cancels the rest, the body too, and is thrown once they have unwound; later ones
// are reported. The tasks may use the caller's variables, but not the body's: it may end first.
template <std::invocable<TaskGroup&> Body>
Coro<> task_group(Body body, std::source_location where = std::source_location::current()) {
    Scope scope("task_group", Scope::Decider::first_error);
    TaskGroup group(scope);
    group.spawn(body(group), where);
    co_await scope.join(where);
    scope.rethrow();
    throw_if_cancelled();
}

}  // namespace weft

// For clean-up that has to wait.
#pragma once

#include <weft/scope.hpp>

namespace weft {

// Awaits `work` with this task's cancellation held back. The request stays set, and the first wait
// afterwards meets it. A timeout inside the shield still works, and is the way to bound it.
template <class Operand, class T = ResultOf<Operand>>
Coro<T> shield(Operand work) {
    if (running.task == nullptr) throw Misuse("shield was awaited outside a task");
    // exercise 07.4
    struct Raised {
        ~Raised() { running.task->shielded = before; }
        bool before = std::exchange(running.task->shielded, true);
    };
    const Raised raised;
    co_return co_await work;
    // exercise end
}

}  // namespace weft

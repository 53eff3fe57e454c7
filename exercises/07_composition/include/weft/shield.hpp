// For clean-up that has to wait.
#pragma once

#include <weft/todo.hpp>

#include <weft/scope.hpp>

namespace weft {

// Awaits `work` with this task's cancellation held back. The request stays set, and the first wait
// afterwards meets it. A timeout inside the shield still works, and is the way to bound it.
template <class Operand, class T = ResultOf<Operand>>
Coro<T> shield(Operand work) {
    if (running.task == nullptr) throw Misuse("shield was awaited outside a task");
    // exercise 07.4
    // Hold a cancel back (build)
    //
    // While `running.task->shielded` is true, a cancel ends none of the task's waits. Set it, await
    // `work` and return its result, as in `co_return co_await work;`. However the work ends, leave
    // `shielded` as you found it.
    //
    //     ./weft check 07.4      ./weft hint 07.4
    weft::todo();
    co_return co_await work;
    // exercise end
}

}  // namespace weft

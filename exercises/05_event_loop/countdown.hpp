// A loop with a wait in it, written without a loop statement.
#pragma once

#include <weft/todo.hpp>

#include <functional>

#include <weft/callback.hpp>

inline void countdown(weft::Loop& loop, int from, std::function<void(int)> say) {
    // exercise 05.6
    // Count down by callback (use)
    //
    // Call `say(from)` now. A second after it has returned, call `say(from - 1)`, and so on down to
    // `say(0)`. Do not hold the thread: other callbacks must run in between.
    //
    // `weft::call_later(loop, std::chrono::seconds{1}, function)` queues `function()` a second from
    // now. `countdown` returns long before that, so take care what the function captures.
    //
    //     ./weft check 05.6      ./weft hint 05.6
    weft::todo();
    // exercise end
}

// A loop with a wait in it, written without a loop statement.
#pragma once

#include <functional>

#include <weft/callback.hpp>

inline void countdown(weft::Loop& loop, int from, std::function<void(int)> say) {
    // exercise 05.6
    say(from);
    if (from == 0) return;
    weft::call_later(loop, std::chrono::seconds{1},
                     [&loop, from, say] { countdown(loop, from - 1, say); });
    // exercise end
}

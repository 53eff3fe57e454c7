#include <weft/todo.hpp>

#include <weft/sleep.hpp>

#include <fmt/format.h>

namespace weft {

bool Sleep::enlist() noexcept {
    loop_ = this_loop;
    // exercise 06.2 enlist
    // Sleep without blocking (build)
    //
    // A `Sleep` is both a `Wait` and chapter 05's `Timer`. Join the two halves.
    //
    // `enlist`: the task has just suspended. Set this timer, for `delay_`, with
    // `loop_->set_timer(timer, delay)`. Return true if the task must now wait for a wake, or false
    // if there is nothing to wait for.
    //
    // `expire`: the timer is due. `wake()` puts the task back in the ready queue.
    //
    //     ./weft check 06.2      ./weft hint 06.2
    weft::todo();
    // exercise end
}

void Sleep::expire() noexcept {
    // exercise 06.2 expire
    // Another part of the task above.
    weft::todo();
    // exercise end
}

bool Sleep::abort() noexcept {
    return loop_->timers().cancel(*this);
}

std::string Sleep::name() const {
    const double seconds = std::chrono::duration<double>(delay_.length()).count();
    if (delay_.length() == never) return "sleep(for ever)";
    return seconds < 1 ? fmt::format("sleep({:g}ms)", seconds * 1000)
                       : fmt::format("sleep({:g}s)", seconds);
}

}  // namespace weft

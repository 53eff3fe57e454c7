#include <weft/todo.hpp>

#include <weft/timers.hpp>

namespace weft {

bool TimerHeap::earlier(const Timer& a, const Timer& b) {
    // exercise 05.2 earlier
    // Fire timers in order (build)
    //
    // `earlier`, in timer_heap.cpp: return whether `a` must fire before `b`. Each timer has a
    // `deadline_`, and an `order_` that counts up as timers are set. Equal deadlines fire in the
    // order set.
    //
    // `fire`, in timers.cpp: fire every timer whose `deadline_` is `now` or sooner, and return how
    // many there were. `heap_.first()` points to the earliest timer, or is null. For each one that
    // is due, call `trace(TraceKind::timer_fire, pointer)`, take it out with `remove(timer)`, and
    // call its `expire()`.
    //
    //     ./weft check 05.2      ./weft hint 05.2
    weft::todo();
    // exercise end
}

void TimerHeap::push(Timer& timer) {
    timers_.push_back(&timer);
    settle(timer, timers_.size() - 1);
}

void TimerHeap::erase(Timer& timer) {
    Timer& last = *timers_.back();
    timers_.pop_back();
    if (&last != &timer) replace(timer, last);
}

void TimerHeap::replace(Timer& leaving, Timer& coming) {
    settle(coming, leaving.heap_index_);
}

// Moves the hole up or down to where `timer` is after its parent and before its children.
void TimerHeap::settle(Timer& timer, std::size_t hole) {
    while (hole > 0 && earlier(timer, *timers_[(hole - 1) / 2])) {
        put(*timers_[(hole - 1) / 2], hole);
        hole = (hole - 1) / 2;
    }
    for (std::size_t child = 2 * hole + 1; child < timers_.size(); child = 2 * hole + 1) {
        if (child + 1 < timers_.size() && earlier(*timers_[child + 1], *timers_[child])) ++child;
        if (!earlier(*timers_[child], timer)) break;
        put(*timers_[child], hole);
        hole = child;
    }
    put(timer, hole);
}

void TimerHeap::put(Timer& timer, std::size_t index) {
    timers_[index] = &timer;
    timer.heap_index_ = static_cast<std::uint32_t>(index);
}

}  // namespace weft

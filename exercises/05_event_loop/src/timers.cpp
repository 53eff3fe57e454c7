#include <weft/todo.hpp>

#include <weft/timers.hpp>

#include <mutex>

#include <weft/report.hpp>

namespace weft {
namespace {

// Equal delays share a lane. Unequal ones may too, which costs speed but never order.
std::uint8_t lane_of(Delay delay) {
    constexpr int lanes = 251;  // a prime, so that round numbers spread out too
    return static_cast<std::uint8_t>(delay.length() / std::chrono::milliseconds{1} % lanes);
}

}  // namespace

void Timers::set(Timer& timer, Time now, Delay delay) {
    const std::lock_guard guard(lock_);
    timer.deadline_ = delay.after(now);
    timer.order_ = ++timers_set_;
    timer.lane_ = lane_of(delay);
    timer.is_set_ = true;
    trace(TraceKind::timer_set, &timer, timer.deadline_.count());

    Timer* last = std::exchange(chain_ends_[timer.lane_], &timer);
    if (last != nullptr && last->deadline_ <= timer.deadline_) {
        last->after_ = &timer;
        timer.before_ = last;
    } else {
        heap_.push(timer);
    }
}

bool Timers::cancel(Timer& timer) {
    const std::lock_guard guard(lock_);
    if (!timer.is_set_) return false;
    trace(TraceKind::timer_cancel, &timer);
    remove(timer);
    return true;
}

int Timers::fire_due(Clock& clock) {
    const std::lock_guard guard(lock_);
    if (heap_.first() == nullptr) return 0;  // without the cost of reading the clock
    const Time now = clock.now();
    // exercise 05.2 fire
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

Time Timers::next_deadline() {
    const std::lock_guard guard(lock_);
    return heap_.first() != nullptr ? heap_.first()->deadline_ : never;
}

// No other thread is left by now, so it needs no lock.
void Timers::abandon_all() {
    while (Timer* timer = heap_.first()) {
        remove(*timer);
        timer->abandon();
    }
}

void Timers::remove(Timer& timer) {
    Timer* before = std::exchange(timer.before_, nullptr);
    Timer* after = std::exchange(timer.after_, nullptr);
    timer.is_set_ = false;
    if (chain_ends_[timer.lane_] == &timer) chain_ends_[timer.lane_] = before;
    if (after != nullptr) after->before_ = before;

    if (before != nullptr) {
        before->after_ = after;
    } else if (after != nullptr) {
        heap_.replace(timer, *after);
    } else {
        heap_.erase(timer);
    }
}

}  // namespace weft

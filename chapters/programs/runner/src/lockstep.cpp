#include "lockstep.hpp"

#include <algorithm>

namespace weft::runner {

Time Lockstep::now() {
    const Guard guard(mutex_);
    return now_;
}

void Lockstep::block_until(Time deadline) {
    Guard guard(mutex_);
    while (now_ < deadline) wait(guard, deadline, /*nap=*/false);
}

// A scenario's timers fall on whole milliseconds, so any other deadline is the nap of a worker that
// keeps watch. Here a nap takes no time: it lasts until there may be something new to see.
void Lockstep::idle_until(Time deadline, Driver& /*driver*/, bool /*outside_work*/) {
    Guard guard(mutex_);
    const bool nap = deadline != never && deadline % std::chrono::milliseconds{1} != Time::zero();
    if (deadline > now_) wait(guard, nap ? never : deadline, nap);
}

void Lockstep::admit(const void* key) {
    const Guard guard(mutex_);
    ready_.push_back(&threads_[key]);
    if (current_ == nullptr) pass_turn();
}

void Lockstep::enter(const void* key) {
    Guard guard(mutex_);
    Thread& self = threads_[key];
    self.has_turn.wait(guard, [&] { return current_ == &self; });
}

void Lockstep::leave() {
    const Guard guard(mutex_);
    note_progress();
    pass_turn();
}

void Lockstep::wait_for_wake() {
    Guard guard(mutex_);
    wait(guard, never, /*nap=*/false);
}

void Lockstep::wake(const void* key) {
    const Guard guard(mutex_);
    const auto found = threads_.find(key);
    if (found != threads_.end() && found->second.waiting) make_ready(found->second);
}

void Lockstep::give_way() {
    Guard guard(mutex_);
    requeue(guard);
}

// Some races need a switch at every step and others a long run without one, so the odds vary.
void Lockstep::maybe_give_way() {
    Guard guard(mutex_);
    note_progress();
    if (seed_ == 0 || draw(1U << ((seed_ - 1) % 3)) != 0) return;
    end_naps();
    requeue(guard);
}

void Lockstep::requeue(Guard& guard) {
    if (ready_.empty()) return;
    Thread& self = *current_;
    pass_turn();
    ready_.push_back(&self);
    self.has_turn.wait(guard, [&] { return current_ == &self; });
}

void Lockstep::wait(Guard& guard, Time deadline, bool nap) {
    Thread& self = *current_;
    if (!nap) note_progress();
    self.waiting = true;
    self.missed_something = false;
    self.deadline = deadline;
    if (nap || deadline != never) waiting_.emplace(deadline, &self);
    pass_turn();
    self.has_turn.wait(guard, [&] { return current_ == &self; });
}

void Lockstep::pass_turn() {
    if (ready_.empty()) end_naps();
    if (ready_.empty()) advance();
    current_ = nullptr;
    if (ready_.empty()) return;
    const auto next = ready_.begin() + (seed_ == 0 ? 0 : draw(ready_.size()));
    current_ = *next;
    ready_.erase(next);
    current_->has_turn.notify_one();
}

void Lockstep::make_ready(Thread& thread) {
    const auto [first, last] = waiting_.equal_range(thread.deadline);
    const auto entry =
        std::find_if(first, last, [&](auto& each) { return each.second == &thread; });
    if (entry != last) waiting_.erase(entry);
    thread.waiting = false;
    ready_.push_back(&thread);
}

void Lockstep::note_progress() {
    for (auto nap = waiting_.lower_bound(never); nap != waiting_.end(); ++nap) {
        nap->second->missed_something = true;
    }
}

void Lockstep::end_naps() {
    for (auto nap = waiting_.lower_bound(never); nap != waiting_.end();) {
        Thread& thread = *(nap++)->second;
        if (thread.missed_something) make_ready(thread);
    }
}

// Every thread waits, so time jumps to the next thing that is due.
void Lockstep::advance() {
    if (waiting_.empty()) return;
    Time next = waiting_.begin()->first;
    if (waiting_.contains(never)) next = std::min(next, next_timer());
    if (next != never) now_ = std::max(now_, next);
    while (!waiting_.empty() && waiting_.begin()->first <= now_) {
        make_ready(*waiting_.begin()->second);
    }
    note_progress();
    end_naps();
}

// A linear congruential generator, so that a seed means the same with every standard library.
unsigned Lockstep::draw(std::size_t choices) {
    random_ = random_ * 6364136223846793005U + 1442695040888963407U;
    return static_cast<unsigned>((random_ >> 33U) % choices);
}

}  // namespace weft::runner

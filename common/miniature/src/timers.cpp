#include <weft/semantics/timers.hpp>

#include <algorithm>

namespace weft::semantics {

Timer& Timers::set(const scenario::Statement& statement, std::function<void()> action) {
    Timer& timer = all_.emplace_back(Timer{.id = clock_.new_id(),
                                           .line = statement.line,
                                           .duration = statement.ms,
                                           .deadline = clock_.now + statement.ms,
                                           .action = std::move(action)});
    List& list = lists_[timer.duration];
    if (list.size++ == 0 || storage_ == Storage::one_queue) list.deadline = timer.deadline;
    timer.list_deadline = list.deadline;
    waiting_[{timer.deadline, timer.id}] = &timer;
    const std::chrono::nanoseconds deadline = std::chrono::milliseconds{timer.deadline};
    clock_.report(TraceKind::timer_set, timer.id, deadline.count());
    return timer;
}

void Timers::discard(Timer& timer) {
    if (timer.state != Timer::State::set) return;
    timer.state = Timer::State::discarded;
    remove(timer);
    clock_.report(TraceKind::timer_cancel, timer.id);
}

void Timers::fire(Timer& timer) {
    if (timer.state != Timer::State::set) return;
    timer.state = Timer::State::fired;
    remove(timer);
    clock_.report(TraceKind::timer_fire, timer.id);
    timer.action();
}

void Timers::remove(const Timer& timer) {
    waiting_.erase({timer.deadline, timer.id});
    --lists_[timer.duration].size;
}

const Timer* Timers::overdue() const {
    if (waiting_.empty()) return nullptr;
    const Timer* earliest = waiting_.begin()->second;
    return earliest->deadline < clock_.now ? earliest : nullptr;
}

std::vector<Timer*> Timers::take_due(bool idle) {
    if (idle && !empty()) clock_.now = std::max(clock_.now, waiting_.begin()->second->deadline);
    std::vector<Timer*> batch;
    for (auto next = waiting_.begin(); next != waiting_.end();) {
        const auto entry = next++;
        Timer& timer = *entry->second;
        if (timer.deadline > clock_.now) break;
        const bool tie = next != waiting_.end() && next->second->deadline == timer.deadline;
        const bool ends_the_wait = idle && batch.empty() && !tie;
        if (!ends_the_wait && misses_this_look(timer, tie ? next->second : nullptr, idle)) continue;
        join_batch(timer, batch);
        waiting_.erase(entry);
    }
    return batch;
}

// A real clock runs on while the code does, so a timer due at this very instant may be found due
// now, at the next look, or only once the loop has nothing else to do.
bool Timers::misses_this_look(Timer& timer, const Timer* twin, bool idle) {
    if (timer.deadline < clock_.now) return false;
    if (timer.late) return !idle;
    const int way =
        chance_.pick({.hazard = twin != nullptr ? Hazard::same_deadline : Hazard::due_this_instant,
                      .at_ms = clock_.now,
                      .line = timer.line,
                      .other_line = twin != nullptr ? twin->line : 0,
                      .ways = 3});
    timer.late = way == 2;
    return way != 0;
}

// A timer goes last in the batch, unless by chance it overtakes those that it can.
void Timers::join_batch(Timer& timer, std::vector<Timer*>& batch) {
    const auto can_overtake = [&timer](const Timer* other) {
        return other->deadline == timer.deadline ||
               (other->deadline >= timer.list_deadline && other->duration != timer.duration);
    };
    auto place = batch.end();
    if (!batch.empty() && can_overtake(batch.back())) {
        const Timer& last = *batch.back();
        const Hazard hazard =
            last.deadline == timer.deadline ? Hazard::same_deadline : Hazard::shared_duration;
        if (chance_.pick({hazard, clock_.now, timer.line, last.line}) != 0) {
            place = std::find_if_not(batch.rbegin(), batch.rend(), can_overtake).base();
        }
    }
    batch.insert(place, &timer);
}

}  // namespace weft::semantics

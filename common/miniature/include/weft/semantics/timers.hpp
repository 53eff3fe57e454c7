// The timers of a model, in order of deadline.
#pragma once

#include <weft/semantics/chance.hpp>
#include <weft/semantics/clock.hpp>

#include <deque>

namespace weft::semantics {

struct Timer {
    enum class State : std::uint8_t { set, fired, discarded };

    TraceId id = 0;
    int line = 0;
    Millis duration = 0;
    Millis deadline = 0;
    std::function<void()> action;
    State state = State::set;
    Millis list_deadline = 0;  // see Timers::Storage
    bool late = false;         // by chance, it waits until the loop has nothing else to do
};

class Timers {
public:
    // Node keeps one list for each duration, and runs all that is due in one list before the next.
    // A timer may therefore fire as early in a batch as the first that was in its list.
    enum class Storage : std::uint8_t { one_queue, list_per_duration };

    Timers(Clock& clock, Chance& chance, Storage storage)
        : clock_(clock), chance_(chance), storage_(storage) {}

    // The timer of a `sleep` or a `timeout`.
    Timer& set(const scenario::Statement& statement, std::function<void()> action);
    void discard(Timer& timer);

    // Takes the timers that are due. If the loop is `idle`, it first waits for the earliest.
    std::vector<Timer*> take_due(bool idle);

    // Runs its action, unless it was discarded after it was taken.
    void fire(Timer& timer);

    [[nodiscard]] bool empty() const { return waiting_.empty(); }
    [[nodiscard]] const Timer* overdue() const;

private:
    struct List {
        std::size_t size = 0;
        Millis deadline = 0;
    };

    bool misses_this_look(Timer& timer, const Timer* twin, bool idle);
    void join_batch(Timer& timer, std::vector<Timer*>& batch);
    void remove(const Timer& timer);

    Clock& clock_;
    Chance& chance_;
    Storage storage_;
    std::deque<Timer> all_;
    std::map<std::pair<Millis, TraceId>, Timer*> waiting_;
    std::map<Millis, List> lists_;
};

}  // namespace weft::semantics

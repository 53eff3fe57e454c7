// Plain functions as jobs, and what a job can do on its loop.
#pragma once

#include <source_location>
#include <string_view>

#include <weft/loop.hpp>
#include <weft/pool.hpp>

namespace weft {

// A job that calls a function once and frees itself. As a timer, it queues itself when it is due.
class Callback : public Job, public Timer, public Pooled {
public:
    explicit Callback(std::source_location where);

    void run() noexcept final;
    void discard() noexcept final { delete this; }
    void expire() noexcept final;
    void abandon() noexcept final { delete this; }

private:
    virtual void call() = 0;

    std::source_location where_;
};

template <class Function>
Callback& make_callback(Function function, std::source_location where) {
    struct Holder final : Callback {
        Holder(Function&& held, std::source_location from)
            : Callback(from), function(std::move(held)) {}
        void call() override { function(); }
        Function function;
    };
    return *new Holder(std::move(function), where);
}

// Queues `function()` on the loop. Any thread may call it, while the loop is sure to be there.
template <class Function>
void call_soon(Loop& loop, Function function,
               std::source_location where = std::source_location::current()) {
    loop.schedule(make_callback(std::move(function), where));
}

// Queues `function()` once `delay` has passed. For the loop's own thread, or before it runs.
template <class Function>
void call_later(Loop& loop, Delay delay, Function function,
                std::source_location where = std::source_location::current()) {
    loop.set_timer(make_callback(std::move(function), where), delay);
}

// The time on the running loop's clock.
Time now();

// Holds the thread, as any blocking call does, so that nothing else on this loop can run.
void block(Delay delay, std::source_location where = std::source_location::current());

// Prints a line, and notes it in the trace.
void print(std::string_view line, std::source_location where = std::source_location::current());
// The same after the loop's time, as in "1.5s Hello".
void print_timed(std::string_view line,
                 std::source_location where = std::source_location::current());

}  // namespace weft

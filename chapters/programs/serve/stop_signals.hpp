// Turns SIGINT and SIGTERM into a call on a thread, where more is allowed than in a signal handler.
#pragma once

#include <functional>
#include <thread>

#include <weft/clock.hpp>
#include <weft/doorbell.hpp>

namespace weft {

// Keeps the two signals for a StopSignals. Call it before any thread starts: they inherit this.
void hold_stop_signals();

// While it lives, the first signal calls `stop`, and a second ends the process at once. The call is
// repeated until then, since on `event-loop` a task may block the loop before the stop has reached
// it.
class StopSignals {
public:
    explicit StopSignals(std::function<void()> stop);
    StopSignals(const StopSignals&) = delete;
    ~StopSignals() { closing_.ring(); }

private:
    bool wait(Duration limit) const;
    [[nodiscard]] int take_signal() const;

    Fd signals_;
    Doorbell closing_;
    std::jthread thread_;  // last, so that it ends first
};

}  // namespace weft

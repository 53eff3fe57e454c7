#include "simulated_driver.hpp"

#include <algorithm>
#include <cerrno>

#include <weft/hang_report.hpp>

namespace weft::test {

using namespace std::chrono_literals;

// Now as a reactor would, now as a proactor.
bool SimulatedDriver::attempt(Operation& operation) {
    if (dice_.one_in(2)) return false;
    operation.result = kernel_.perform(operation);
    return operation.result != -EAGAIN;
}

void SimulatedDriver::start(Operation& operation) {
    flights_.push_back({&operation, after_a_delay()});
}

void SimulatedDriver::stop(Operation& operation) {
    Flight& flight = *std::ranges::find(flights_, &operation, &Flight::operation);
    if (flight.result) return;
    const long result = dice_.one_in(2) ? kernel_.perform(operation) : -EAGAIN;
    flight.result = result != -EAGAIN ? result : -ECANCELED;
    flight.due = now_ + dice_.delay();
}

void SimulatedDriver::wait_for_completions(Duration limit) {
    // Even a look takes time, or a task that yields until something happens would never see it.
    const Time deadline = Delay(std::max<Duration>(limit, 1us)).after(now_);
    while (true) {
        carry_out_those_due();
        if (complete_those_due() || now_ >= deadline) return;
        if (const Time next = std::min(next_due(), deadline); next != never) {
            now_ = next;
        } else {
            deadlock = "All wait for I/O that cannot come:\n" + describe_all_tasks();
            for (Flight& flight : flights_) flight.result = -ENOTRECOVERABLE;
        }
    }
}

// One operation may be what another was waiting for, so it goes round until none can go on.
void SimulatedDriver::carry_out_those_due() {
    for (bool progress = true; std::exchange(progress, false);) {
        for (Flight& flight : flights_) {
            if (flight.result || flight.due > now_) continue;
            const long result = kernel_.perform(*flight.operation);
            if (result == -EAGAIN) continue;
            flight.result = result;
            flight.due = after_a_delay();
            progress = true;
        }
    }
}

bool SimulatedDriver::complete_those_due() {
    return 0 < std::erase_if(flights_, [this](const Flight& flight) {
               const bool due = flight.result && flight.due <= now_;
               if (due) finish(*flight.operation, *flight.result);
               return due;
           });
}

Time SimulatedDriver::next_due() const {
    Time next = never;
    for (const Flight& flight : flights_) {
        if (flight.due > now_) next = std::min(next, flight.due);
    }
    return next;
}

// A stall outlasts the time-outs of the downloader and the server.
Time SimulatedDriver::after_a_delay() {
    return now_ + (dice_.one_in(8) && dice_.trouble() ? 90s : dice_.delay());
}

}  // namespace weft::test

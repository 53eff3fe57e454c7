// A thread that draws the progress bars and answers Ctrl-C. It is a thread because on the early
// stages the downloads hold every other one in a blocking call.
#pragma once

#include <csignal>
#include <functional>
#include <thread>

#include <weft/download/batch.hpp>
#include <weft/download/display.hpp>
#include <weft/posix.hpp>

namespace weft::download {

// Blocks SIGINT, SIGTERM and SIGHUP, for an Attendant to take. Make it before any thread is
// started, since threads inherit the mask.
class HeldSignals {
public:
    HeldSignals();
    HeldSignals(const HeldSignals&) = delete;
    HeldSignals& operator=(const HeldSignals&) = delete;
    ~HeldSignals();

    [[nodiscard]] const sigset_t& set() const { return set_; }

private:
    sigset_t set_{};
};

// On a signal it removes the part files, calls `clean_up`, shows the summary, and then lets the
// signal end the process.
class Attendant {
public:
    Attendant(const HeldSignals& signals, Batch& batch, Display& display,
              std::function<void()> clean_up);
    Attendant(const Attendant&) = delete;
    Attendant& operator=(const Attendant&) = delete;
    ~Attendant();

private:
    void attend();
    void end_process();

    const HeldSignals& held_;
    Batch& batch_;
    Display& display_;
    std::function<void()> clean_up_;
    posix::Fd signals_;
    posix::Fd stop_;
    std::thread thread_;
};

}  // namespace weft::download

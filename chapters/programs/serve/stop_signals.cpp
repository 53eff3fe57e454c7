#include "stop_signals.hpp"

#include <sys/signalfd.h>
#include <unistd.h>

#include <csignal>

#include <weft/operation.hpp>

namespace weft {
namespace {

sigset_t stop_signals() {
    sigset_t set{};
    sigemptyset(&set);
    sigaddset(&set, SIGINT);
    sigaddset(&set, SIGTERM);
    return set;
}

Fd open_signals() {
    const sigset_t set = stop_signals();
    return Fd(checked(signalfd(-1, &set, SFD_CLOEXEC | SFD_NONBLOCK), "signalfd"));
}

}  // namespace

void hold_stop_signals() {
    const sigset_t set = stop_signals();
    pthread_sigmask(SIG_BLOCK, &set, nullptr);
}

StopSignals::StopSignals(std::function<void()> stop)
    : signals_(open_signals()), thread_([this, stop = std::move(stop)] {
          wait(never);
          if (take_signal() == 0) return;
          do {
              stop();
          } while (!wait(std::chrono::milliseconds{100}));
          if (const int second = take_signal()) _exit(128 + second);
      }) {}

// True once a signal has come, or this object is going.
bool StopSignals::wait(Duration limit) const {
    const Request wanted{.kind = Request::Kind::receive, .fd = signals_.get()};
    return block_until_ready(wanted, closing_.fd(), limit);
}

// Gives 0 if there is none.
int StopSignals::take_signal() const {
    signalfd_siginfo signal{};
    const bool came = read(signals_.get(), &signal, sizeof signal) == sizeof signal;
    return came ? static_cast<int>(signal.ssi_signo) : 0;
}

}  // namespace weft

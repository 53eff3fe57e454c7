#include <weft/download/attendant.hpp>

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include <array>

namespace weft::download {

HeldSignals::HeldSignals() {
    sigemptyset(&set_);
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction action{};
        sigaction(number, nullptr, &action);
        if (action.sa_handler != SIG_IGN) sigaddset(&set_, number);  // as under nohup
    }
    pthread_sigmask(SIG_BLOCK, &set_, nullptr);
}

HeldSignals::~HeldSignals() {
    pthread_sigmask(SIG_UNBLOCK, &set_, nullptr);
}

Attendant::Attendant(const HeldSignals& signals, Batch& batch, Display& display,
                     std::function<void()> clean_up)
    : held_(signals),
      batch_(batch),
      display_(display),
      clean_up_(std::move(clean_up)),
      signals_(posix::checked(::signalfd(-1, &signals.set(), SFD_CLOEXEC), "signalfd")),
      stop_(posix::checked(::eventfd(0, EFD_CLOEXEC), "eventfd")),
      thread_([this] { attend(); }) {}

Attendant::~Attendant() {
    ::eventfd_write(stop_.get(), 1);
    thread_.join();
}

void Attendant::attend() {
    const int milliseconds_a_frame = display_.has_bars() ? 100 : -1;
    while (true) {
        std::array<pollfd, 2> events{{{signals_.get(), POLLIN, 0}, {stop_.get(), POLLIN, 0}}};
        ::poll(events.data(), events.size(), milliseconds_a_frame);
        if (events[0].revents != 0) end_process();
        if (events[1].revents != 0) return;
        if (display_.has_bars()) display_.draw_bars(batch_.progress());
    }
}

// Dying of the signal, not exiting, is what tells a shell to stop the script around us too.
void Attendant::end_process() {
    signalfd_siginfo signal{};
    if (::read(signals_.get(), &signal, sizeof signal) != sizeof signal) return;
    const Progress progress = batch_.progress();
    batch_.abandon();
    clean_up_();
    // If the summary is stuck behind a full pipe, a second signal now ends the process at once.
    pthread_sigmask(SIG_UNBLOCK, &held_.set(), nullptr);
    display_.finish(progress);
    std::raise(static_cast<int>(signal.ssi_signo));
}

}  // namespace weft::download

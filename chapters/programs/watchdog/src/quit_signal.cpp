// A signal may interrupt a thread that holds a lock, even malloc's, so its handler cannot make the
// report. It forks instead, and the child reads a frozen copy of the program. If that copy has a
// lock held, the child runs out of time, and the handler tries again a moment later.

#include "quit_signal.hpp"

#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <ctime>
#include <thread>

#if defined(__has_feature) && !defined(__SANITIZE_THREAD__)
#if __has_feature(thread_sanitizer)
#define __SANITIZE_THREAD__ 1
#endif
#endif

namespace weft {
namespace {

MakeReport make_report = nullptr;
timer_t slow_timer;

// A timer's signal carries this, as it says whether a person asked for the report.
timer_t make_timer(bool asked_for) {
    sigevent event{};
    event.sigev_notify = SIGEV_SIGNAL;
    event.sigev_signo = SIGQUIT;
    event.sigev_value.sival_int = asked_for ? 1 : 0;
    timer_t timer{};
    timer_create(CLOCK_MONOTONIC, &event, &timer);
    return timer;
}

void set_timer(timer_t timer, timespec delay) {
    const itimerspec once{.it_value = delay};
    timer_settime(timer, 0, &once, nullptr);
}

bool was_asked_for(const siginfo_t& signal) {
    return signal.si_code != SI_TIMER || signal.si_value.sival_int != 0;
}

sigset_t only(int signal) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, signal);
    return set;
}

void print(const std::string& text) {
    [[maybe_unused]] const auto written = write(STDERR_FILENO, text.data(), text.size());
}

#ifdef __SANITIZE_THREAD__

// ThreadSanitizer holds a signal back for as long as a thread spins, so there a thread waits for
// it.
void listen_for_sigquit() {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    std::thread([] {
        const sigset_t quit = only(SIGQUIT);
        siginfo_t signal;
        while (true) {
            if (sigwaitinfo(&quit, &signal) == SIGQUIT) print(make_report(was_asked_for(signal)));
        }
    }).detach();
    sigaddset(&before, SIGQUIT);
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

#else

constexpr int most_attempts = 16;

timer_t retry_timer;
constinit std::atomic<int> attempts = 0;

void set_alarm(long milliseconds) {
    const itimerval once{.it_value = {milliseconds / 1000, milliseconds % 1000 * 1000}};
    setitimer(ITIMER_REAL, &once, nullptr);
}

// Later attempts get longer, in case the child was only slow.
bool report_from_a_copy(bool asked_for, int attempt) {
    const pid_t child = _Fork();  // unlike fork, it takes no lock
    if (child == 0) {
        const sigset_t alarm = only(SIGALRM);
        std::signal(SIGALRM, SIG_DFL);
        sigprocmask(SIG_UNBLOCK, &alarm, nullptr);
        set_alarm(20L << (attempt / 2));
        const std::string text = make_report(asked_for);
        set_alarm(0);
        print(text);
        _exit(0);
    }
    int status = 0;
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    return child > 0 && status == 0;
}

void on_sigquit(int /*number*/, siginfo_t* signal, void* /*context*/) {
    const int saved_errno = errno;
    const bool asked_for = was_asked_for(*signal);
    if (report_from_a_copy(asked_for, attempts) || ++attempts == most_attempts) {
        attempts = 0;
    } else {
        set_timer(asked_for ? retry_timer : slow_timer, {.tv_nsec = 2'000'000});
    }
    errno = saved_errno;
}

void listen_for_sigquit() {
    retry_timer = make_timer(/*asked_for=*/true);
    struct sigaction action{};
    action.sa_sigaction = on_sigquit;
    action.sa_flags = SA_SIGINFO | SA_RESTART;
    sigaction(SIGQUIT, &action, nullptr);
}

#endif

}  // namespace

void report_on_sigquit(MakeReport make) {
    make_report = make;
    slow_timer = make_timer(/*asked_for=*/false);
    listen_for_sigquit();
}

void report_after(std::chrono::seconds delay) {
    set_timer(slow_timer, {.tv_sec = delay.count()});
}

}  // namespace weft

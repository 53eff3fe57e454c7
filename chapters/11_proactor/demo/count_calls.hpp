// Counts system calls as strace does: a child process does the work, and the kernel stops it for
// us at each call.
#pragma once

#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <functional>
#include <optional>

#include <weft/fd.hpp>

struct Calls {
    long all = 0;
    long transfers = 0;  // recv and send
};

// Lets the stopped child, and each thread that it starts, run from call to call until it ends.
inline std::optional<Calls> follow(pid_t child) {
    constexpr int at_a_call = SIGTRAP | 0x80;
    ptrace(PTRACE_SETOPTIONS, child, 0L,
           long{PTRACE_O_TRACESYSGOOD | PTRACE_O_TRACECLONE | PTRACE_O_EXITKILL});
    ptrace(PTRACE_SYSCALL, child, 0L, 0L);
    Calls calls;
    while (true) {
        int status = 0;
        const auto thread = static_cast<pid_t>(weft::checked(waitpid(-1, &status, __WALL), "wait"));
        if (!WIFSTOPPED(status)) {
            if (thread != child) continue;
            return status == 0 && calls.all > 0 ? std::optional(calls) : std::nullopt;
        }
        const int signal = WSTOPSIG(status);
        __ptrace_syscall_info call{};
        if (signal == at_a_call) ptrace(PTRACE_GET_SYSCALL_INFO, thread, sizeof call, &call);
        if (call.op == PTRACE_SYSCALL_INFO_ENTRY) {
            ++calls.all;
            if (call.entry.nr == SYS_recvfrom || call.entry.nr == SYS_sendto) ++calls.transfers;
        }
        const bool from_tracing = signal == at_a_call || signal == SIGTRAP || signal == SIGSTOP;
        ptrace(PTRACE_SYSCALL, thread, 0L, from_tracing ? 0L : long{signal});
    }
}

// Nothing, if this system does not let a process trace its child. No other thread may be running.
inline std::optional<Calls> count_calls(const std::function<void()>& work) {
    const auto child = static_cast<pid_t>(weft::checked(fork(), "fork"));
    if (child == 0) {
        if (ptrace(PTRACE_TRACEME, 0, 0L, 0L) < 0) _exit(1);
        raise(SIGSTOP);
        [&]() noexcept { work(); }();  // an exception must not reach the parent's code
        _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    return WIFSTOPPED(status) ? follow(child) : std::nullopt;
}

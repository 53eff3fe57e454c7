// without-uring [--enosys] COMMAND...: runs a command with io_uring refused, as Docker's default
// filter refuses it. The calls fail with EPERM, or as on a kernel that lacks them.

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <string_view>

namespace {

// The filter holds for this process, and for all that it starts.
bool refuse_uring(unsigned error) {
    std::array<sock_filter, 5> rules{{
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, SYS_io_uring_setup, 0, 2),
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, SYS_io_uring_register, 1, 0),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | error),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    }};
    const sock_fprog filter{rules.size(), rules.data()};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}

}  // namespace

int main(int argc, char** argv) {
    const bool enosys = argc > 1 && std::string_view(argv[1]) == "--enosys";
    char** command = argv + (enosys ? 2 : 1);
    if (*command == nullptr || **command == '-') {
        std::fputs("usage: without-uring [--enosys] COMMAND...\n", stderr);
        return 2;
    }
    if (!refuse_uring(enosys ? ENOSYS : EPERM)) {
        std::perror("without-uring: cannot install a seccomp filter");
        return 1;
    }
    execvp(*command, command);
    std::perror(*command);
    return 1;
}

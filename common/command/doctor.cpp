#include <fmt/format.h>
#include <linux/io_uring.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <system_error>

#include <weft/folders.hpp>
#include <weft/process.hpp>

#include "commands.hpp"

namespace weft {
namespace {

struct Finding {
    std::string subject;
    bool good = false;
    std::string detail;
    std::string remedy;
    bool required = false;
};

std::string first_line(const std::string& text) {
    return text.substr(0, text.find('\n'));
}

std::string compiler() {
    const char* chosen = std::getenv("CXX");
    return chosen != nullptr ? chosen : "c++";
}

// Builds and runs a C++20 program. Returns what went wrong, or nothing.
std::string try_compiler(const std::string& flag) try {
    if (!find_program(compiler())) return compiler() + " is not installed";
    const TemporaryFolder folder;
    const std::string program = folder.path() / "program";
    const std::string source = program + ".cpp";
    std::ofstream(source) << "#include <coroutine>\n#include <source_location>\nint main() {}\n";
    Finished result = run_process({{compiler(), "-std=c++20", flag, source, "-o", program}});
    if (result.status == 0) result = run_process({{program}});
    return result.status == 0 ? "" : "fails: " + first_line(result.err);
} catch (const std::system_error& error) {
    return error.what();
}

Finding check_compiler() {
    const std::string fault = try_compiler("-O0");
    return {"compiler", fault.empty(),
            fault.empty() ? first_line(run_process({{compiler(), "--version"}}).out) : fault,
            "sudo apt-get install g++   (g++ 12 or clang 17, or later)", true};
}

Finding check_packages() {
    const Finished report = run_process({{course_folder() / "common/command/packages", "report"}});
    const bool good = report.status == 0;
    return {"packages", good, good ? "all present" : first_line(report.out),
            first_line(report.out.substr(report.out.find('\n') + 1)), true};
}

Finding check_sanitizer(const std::string& name, bool required) {
    const std::string fault = try_compiler("-fsanitize=" + name);
    return {name + " sanitizer", fault.empty(), fault.empty() ? "works" : fault,
            "if it does not link, install your compiler's sanitizer libraries (clang: "
            "libclang-rt-dev); if it does not start: sudo sysctl vm.mmap_rnd_bits=28",
            required};
}

Finding check_io_uring() {
    io_uring_params parameters{};
    const long ring = syscall(SYS_io_uring_setup, 2, &parameters);
    if (ring >= 0) {
        close(static_cast<int>(ring));
        return {"io_uring", true, "allowed"};
    }
    return {"io_uring", false,
            "refused (" + std::generic_category().message(errno) + "); epoll is used instead",
            "sudo sysctl kernel.io_uring_disabled=0, or run the container with a seccomp profile "
            "that allows io_uring"};
}

Finding check_open_files() {
    constexpr rlim_t wanted = 16384;  // 10,000 connections, and room to spare
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    return {"open files", limit.rlim_max >= wanted,
            fmt::format("{}, which a program may raise to {}", limit.rlim_cur, limit.rlim_max),
            fmt::format("sudo prlimit --pid $$ --nofile={}", wanted)};
}

Finding check_tool(const std::string& program, const std::string& use, const std::string& package) {
    const bool found = find_program(program).has_value();
    return {program, found, (found ? "for " : "not installed; only for ") + use,
            "sudo apt-get install " + package};
}

}  // namespace

int doctor() {
    const std::vector<Finding> findings{
        check_compiler(),
        check_packages(),
        check_sanitizer("address", true),
        check_sanitizer("thread", false),
        check_io_uring(),
        check_open_files(),
        check_tool("node", "comparing with the real Node", "nodejs"),
        check_tool("python3", "comparing with the real asyncio", "python3"),
        check_tool("cargo", "comparing with the real Tokio",
                   "cargo-web librust-tokio-dev librust-futures-dev"),
        check_tool("ruby", "the Ractor examples", "ruby"),
        check_tool("mkdocs", "weft book", "mkdocs mkdocs-material"),
        check_tool("gdb", "weft check --gdb", "gdb"),
        check_tool("clang-query-19", "finding forms that g++ 12 miscompiles", "clang-tools-19"),
    };
    bool ready = true;
    for (const Finding& finding : findings) {
        const char* lack = finding.required ? "MISSING" : "optional";
        fmt::print("{:9}{:19}{}\n", finding.good ? "ok" : lack, finding.subject, finding.detail);
        if (!finding.good) fmt::print("{:28}{}\n", "", finding.remedy);
        if (finding.required && !finding.good) ready = false;
    }
    fmt::print("\n{}\n",
               ready ? "This machine can run the course." : "Mend what is MISSING first.");
    return ready ? 0 : 1;
}

}  // namespace weft

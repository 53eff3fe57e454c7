// test_model [SCHEDULES]           runs each check on that many schedules
// test_model --weaken [SCHEDULES]  weakens each memory order in turn, and says which check fails

#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "checker.hpp"

namespace {

using model::Check;
using model::Site;

std::vector<Check> all_checks() {
    std::vector<Check> checks = model::checks_of_structures();
    for (const Check& check : model::checks_of_programs()) checks.push_back(check);
    return checks;
}

// A whole program takes many times the steps of one structure, so it gets fewer schedules.
int share_of(int schedules, std::size_t check) {
    return check < model::checks_of_structures().size() ? schedules : std::max(1, schedules / 10);
}

bool all_pass(int schedules, bool quietly) {
    const std::vector<Check> checks = all_checks();
    for (std::size_t i = 0; i < checks.size(); ++i) {
        if (!quietly) fmt::print("{} ({} schedules)\n", checks[i].name, share_of(schedules, i));
        std::fflush(stdout);
        const std::string failure = model::explore(checks[i], share_of(schedules, i));
        if (failure.empty()) continue;
        fmt::print("FAILED: {}\n{}", checks[i].name, quietly ? "" : failure);
        return false;
    }
    return true;
}

const char* name_of(std::memory_order order) {
    if (order == std::memory_order_relaxed) return "relaxed";
    if (order == std::memory_order_release) return "release";
    if (order == std::memory_order_acq_rel) return "acq_rel";
    return order == std::memory_order_seq_cst ? "seq_cst" : "acquire";
}

// The next weaker order, and then the weakest.
std::vector<std::memory_order> weaker_orders(const Site& site) {
    if (site.order == std::memory_order_relaxed) return {};
    if (site.order != std::memory_order_seq_cst) return {std::memory_order_relaxed};
    const std::string_view operation = site.operation;
    if (operation == "load") return {std::memory_order_acquire, std::memory_order_relaxed};
    if (operation == "store") return {std::memory_order_release, std::memory_order_relaxed};
    return {std::memory_order_acq_rel, std::memory_order_relaxed};
}

// In a child, since a runtime with a wrong order may crash.
bool passes_with(const Site& site, std::memory_order order, int schedules) {
    fmt::print(
        "{}:{} {}, {} -> {}: ", std::filesystem::path(site.where.file_name()).filename().c_str(),
        site.where.line(), site.operation, name_of(site.order), name_of(order));
    std::fflush(stdout);
    if (fork() == 0) {
        model::weaken(site, order);
        const bool passed = all_pass(schedules, /*quietly=*/true);
        if (passed) fmt::print("passes\n");
        std::fflush(stdout);
        _exit(passed ? 0 : 1);
    }
    int status = 0;
    wait(&status);
    if (WIFSIGNALED(status)) fmt::print("FAILED: a crash\n");
    return status == 0;
}

}  // namespace

int main(int argc, char** argv) {
    const bool weakening = argc > 1 && std::string_view(argv[1]) == "--weaken";
    const int given = argc - (weakening ? 2 : 1);
    const int schedules = given > 0 ? std::atoi(argv[argc - 1]) : 10'000;
    if (given > 1 || schedules < 1) {
        fmt::print(stderr, "usage: test_model [--weaken] [SCHEDULES]\n");
        return 2;
    }
    if (!all_pass(schedules, weakening)) return 1;
    if (!weakening) return 0;
    for (const Site& site : model::sites_seen()) {
        for (const std::memory_order order : weaker_orders(site)) {
            if (!passes_with(site, order, schedules)) break;
        }
    }
}

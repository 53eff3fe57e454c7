#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <set>
#include <thread>

#include <weft/process.hpp>

#include "commands.hpp"

namespace weft {
namespace {

namespace fs = std::filesystem;

// ctest hides what a passing test prints, but keeps it in its log.
std::set<std::string> skipped_tests(const fs::path& log) {
    std::set<std::string> skipped;
    std::ifstream input(log);
    std::string program;
    for (std::string line; std::getline(input, line);) {
        if (line.find(" Testing: ") != std::string::npos)
            program = line.substr(line.rfind(' ') + 1);
        if (line.starts_with("SKIPPED (")) skipped.insert(line);
        if (line.starts_with("skipped: ")) {  // a whole test program that is not C++
            skipped.insert(
                fmt::format("SKIPPED ({}): {}", line.substr(line.find(' ') + 1), program));
        }
    }
    return skipped;
}

}  // namespace

int run_suite(const std::string& preset, const Arguments& names) {
    const Checkout checkout = Checkout::current();
    const fs::path folder = checkout.build_folder(preset);
    const unsigned cores = std::max(1U, std::thread::hardware_concurrency());
    Arguments ctest{"ctest",
                    "--test-dir",
                    folder,
                    "--output-on-failure",
                    "--parallel",
                    std::to_string(cores),
                    "--no-tests=error"};
    Arguments targets;
    std::string pattern;
    for (const std::string& name : names) {
        targets.push_back("test_" + name);
        pattern += (pattern.empty() ? "^" : "|^") + name + "$";
    }
    if (!names.empty()) ctest.insert(ctest.end(), {"-R", pattern});
    checkout.build(preset, names.empty() ? Arguments{"all"} : targets);

    const int status = run_attached(ctest);
    const auto skipped = skipped_tests(folder / "Testing/Temporary/LastTest.log");
    fmt::print("\n");
    for (const std::string& line : skipped) fmt::print("{}\n", line);
    fmt::print("{}; {} skipped.\n", status == 0 ? "All tests passed" : "Some tests FAILED",
               skipped.size());
    return status == 0 ? 0 : 1;
}

}  // namespace weft

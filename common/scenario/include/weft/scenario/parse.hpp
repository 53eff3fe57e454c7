// Reads a scenario, and refuses one that breaks a rule of the language or passes a limit.
#pragma once

#include <weft/scenario/program.hpp>

#include <filesystem>
#include <stdexcept>

namespace weft::scenario {

// All are checked before anything runs, so a runner needs no limits of its own.
namespace limits {
inline constexpr std::size_t file_bytes = std::size_t{1} << 20;
inline constexpr Millis duration = 86'400'000;  // a day
inline constexpr std::size_t depth = 200;       // functions that start one another
inline constexpr std::size_t runs = 100'000;    // of functions
inline constexpr std::size_t statements = 1'000'000;
inline constexpr std::size_t printed_bytes = std::size_t{16} << 20;
}  // namespace limits

struct Mistake {
    int line = 0;  // 0: the file as a whole
    std::string cause;
};

// `what()` has a line "FILE:LINE: cause" for each mistake.
struct ScenarioError : std::runtime_error {
    ScenarioError(std::string_view file, std::vector<Mistake> found);
    std::vector<Mistake> mistakes;
};

Program parse(std::string_view source, std::string file = "scenario");
Program load(const std::filesystem::path& file);

}  // namespace weft::scenario

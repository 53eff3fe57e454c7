// Wraps emitted programs, unchanged, in a stopwatch.
//
// A harness takes the slowdown as its last argument. For each printed line it writes
// "MICROSECONDS TEXT", and at the end one more whose text is "ok" or "error".
#pragma once

#include <weft/process.hpp>
#include <weft/scenario.hpp>

#include <span>

namespace weft::scenario {

std::string node_harness(const Program& program);
std::string python_harness(const Program& program);

// Where Debian's librust-tokio-dev and librust-futures-dev are, with cargo to build them.
std::string tokio_version();

// Builds one binary, which takes the index of a program first. Throws if the build fails.
void build_tokio_harness(std::span<const Program> programs, const std::filesystem::path& cache,
                         const std::filesystem::path& binary);

void write_text(const std::filesystem::path& file, std::string_view text);

}  // namespace weft::scenario

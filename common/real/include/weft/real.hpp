// Runs a scenario on the real Node, asyncio or Tokio.
#pragma once

#include <weft/scenario.hpp>

#include <filesystem>

namespace weft::scenario {

// `runtime` is "node", "asyncio" or "tokio". Times are snapped to the scenario's grid. If the
// runtime is not installed, or cannot express the program, `cannot_run` says so. Tokio is compiled
// once, under `cache`.
Result run_real(const Program& program, std::string_view runtime,
                const std::filesystem::path& cache);

}  // namespace weft::scenario

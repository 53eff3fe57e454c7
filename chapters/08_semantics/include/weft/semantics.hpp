// The schedulers of Node, asyncio and Tokio in miniature, on a virtual clock.
#pragma once

#include <weft/scenario.hpp>

#include <array>

namespace weft::semantics {

inline constexpr std::array<std::string_view, 3> runtimes{"node", "asyncio", "tokio"};

// What the program does on one of `runtimes`, with the races that make the real one vary.
// The run is reported to `trace_sink`.
scenario::Result run_model(const scenario::Program& program, std::string_view runtime);

}  // namespace weft::semantics

// Runs a scenario on the three models, and prints a line for each: its name, then what it printed.
#pragma once

#include <fmt/core.h>

#include <weft/semantics.hpp>

namespace weft::semantics {

inline void print_on_each_runtime(std::string_view source) {
    const scenario::Program program = scenario::parse(source);
    for (const std::string_view runtime : runtimes) {
        const scenario::Result result = run_model(program, runtime);
        fmt::print("{}", runtime);
        for (const scenario::Event& event : result.events) fmt::print(" {}", event.text);
        fmt::print("\n");
    }
}

}  // namespace weft::semantics

// Runs a scenario on the three models, and prints a line for each: its name, then what it printed.
#pragma once

#include <fmt/core.h>

#include <weft/semantics.hpp>

inline void print_on_each_runtime(std::string_view source) {
    const weft::scenario::Program program = weft::scenario::parse(source);
    for (const std::string_view runtime : weft::semantics::runtimes) {
        const weft::scenario::Result result = weft::semantics::run_model(program, runtime);
        fmt::print("{}", runtime);
        for (const weft::scenario::Event& event : result.events) fmt::print(" {}", event.text);
        fmt::print("\n");
    }
}

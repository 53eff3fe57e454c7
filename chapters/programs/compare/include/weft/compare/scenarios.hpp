// Comparing a scenario: the built-in ones, running one everywhere, and showing what came of it.
#pragma once

#include <span>

#include <weft/compare/comparison.hpp>
#include <weft/timeline.hpp>

namespace weft::compare {

struct BuiltInScenario {
    std::string_view name;
    std::string_view source;

    [[nodiscard]] scenario::Program program() const;
};

std::span<const BuiltInScenario> built_in_scenarios();
const BuiltInScenario* find_scenario(std::string_view name);

// The comment that a scenario starts with, on one line.
std::string summary_of(const scenario::Program& program);

const Names& languages();  // node, asyncio and tokio

struct ScenarioOptions {
    Names columns;  // stages and languages
    bool real_time = false;
    bool real_languages = false;
};

Runs run_everywhere(const scenario::Program& program, const ScenarioOptions& options,
                    Timeline& timeline);

void show_scenario(table::Page& page, const scenario::Program& program, const Runs& runs,
                   const ScenarioOptions& options);

// Hello/World three ways, in one table.
inline constexpr std::string_view hello_names[]{"hello_call", "hello_spawn", "hello_spawn_block"};
void show_hello_world(table::Page& page, const std::vector<Runs>& ways,
                      const ScenarioOptions& options);

}  // namespace weft::compare

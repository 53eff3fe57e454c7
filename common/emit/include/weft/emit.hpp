// Writes a scenario as a whole program in a real language.
#pragma once

#include <weft/scenario.hpp>

namespace weft::scenario {

// `language` is "js", "python", "rust" or "cpp". Throws ScenarioError, with the line, for a
// statement that the language cannot express.
std::string emit(const Program& program, std::string_view language);

}  // namespace weft::scenario

// Names the rule that makes two runs of one scenario differ.
#pragma once

#include <weft/scenario.hpp>

namespace weft::scenario {

struct Column {
    std::string_view name;  // a stage, such as "event-loop", or "node", "asyncio" or "tokio"
    const Result& result;   // with its `steps`, and the `run` and `line` of each event
};

// One sentence on why the two first part (see first_difference); empty if they do not.
std::string rule_behind(const Program& program, const Column& a, const Column& b);

}  // namespace weft::scenario

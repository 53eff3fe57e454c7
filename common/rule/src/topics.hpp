// The rules in which stages and languages differ, and how to say each.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace weft::scenario {

// When several explain a difference, the first is the one to tell.
enum class Topic : std::uint8_t {
    unawaited_failure,
    exit,
    cancellation,
    timeout,
    losers,
    block,
    call,
    call_as_operand,
    sleep_zero,
    spawn,
    winner,
    finished_operand,
    finished_operands,
    return_from_call,
    early_decision,
    main,
    yield,
    timers,
    wake,
    ready_work,
};

// "On node, a call starts at once; on asyncio, it starts only when it is waited for", or nothing
// if the two columns follow one rule.
std::optional<std::string> contrast(Topic topic, std::string_view a, std::string_view b);

// What is left to say when no rule tells two columns apart.
std::string no_contrast(std::string_view a, std::string_view b);

bool calls_are_lazy(std::string_view column);

}  // namespace weft::scenario

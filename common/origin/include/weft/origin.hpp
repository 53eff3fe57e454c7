// Which async function a task runs, and where it was spawned.
// Read an OriginId as an Origin. Chapter 15 says why a task's bytes are counted.
#pragma once

#include <cstdint>
#include <source_location>

namespace weft {

struct Origin {
    std::source_location function;
    std::source_location spawned_at;
};

// A million tasks come from a handful of places, so a task keeps only a number in a table of them.
enum class OriginId : std::uint16_t {};

OriginId id_of(Origin origin);
Origin origin_of(OriginId id);

}  // namespace weft

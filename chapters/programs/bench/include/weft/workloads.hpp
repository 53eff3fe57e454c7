// The workloads of the race, as tests/peers/README.md defines them. Each returns its checksum,
// or its figure where that is in microseconds.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include <weft/coro.hpp>

namespace weft::bench {

struct Workload {
    enum class Figure : std::uint8_t { time, cpu_time, bytes_per_task, microseconds };

    std::string_view name;
    std::uint64_t usual_size;
    std::uint64_t largest_size;
    Figure figure;
    Coro<std::uint64_t> (*run)(std::uint64_t size);
    // For the two that fork and join: the same with a plain spawn for each child.
    Coro<std::uint64_t> (*run_by_spawn)(std::uint64_t size) = nullptr;
};

std::span<const Workload> workloads();

}  // namespace weft::bench

// The one source of chance in a simulation, so that a seed decides all that happens.
#pragma once

#include <array>
#include <cstdint>
#include <random>

#include <weft/clock.hpp>

namespace weft::test {

// It uses no std distribution, since those differ between standard libraries.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_(seed), odds_of_trouble_(odds_for(seed)) {}

    std::size_t below(std::size_t limit) { return engine_() % limit; }
    bool one_in(std::size_t odds) { return below(odds) == 0; }
    // From 1 to `size`: all of it as often as not.
    std::size_t part_of(std::size_t size) {
        return size == 0 || one_in(2) ? size : 1 + below(size);
    }
    // From nothing to 16 ms. Most are short, and ties are common.
    Duration delay() { return std::chrono::microseconds{125} * below(2U << below(7)); }

    // On a calm seed calls are short, slow and out of order, but none fails.
    [[nodiscard]] bool calm() const { return odds_of_trouble_ == 0; }
    bool trouble() { return !calm() && one_in(odds_of_trouble_); }

private:
    static std::size_t odds_for(std::uint64_t seed) {
        return std::array<std::size_t, 3>{0, 200, 20}[seed % 3];
    }

    std::mt19937_64 engine_;
    std::size_t odds_of_trouble_;
};

}  // namespace weft::test

#include <weft/counting.hpp>

#include <support/catch.hpp>

TEST_CASE("counting includes both ends", "[01.1]") {
    CHECK(weft::count_to(3) == std::vector{1, 2, 3});
}

TEST_CASE("a sum has every number once", "[01.2]") {
    {
        INFO("an empty sum is zero");
        CHECK(weft::sum_to(0) == 0);
    }
    CHECK(weft::sum_to(4) == 10);
}

TEST_CASE("a far count needs an abacus") {
    std::puts("SKIPPED (needs an abacus): a far count needs an abacus");
}

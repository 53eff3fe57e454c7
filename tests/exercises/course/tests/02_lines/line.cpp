#include <weft/line.hpp>

#include <last_served.hpp>
#include <support/catch.hpp>

TEST_CASE("the first to come is served first", "[02.1]") {
    CHECK(weft::first_served(2) == 1);
}

TEST_CASE("the last to come is served last", "[02.2]") {
    CHECK(last_served(5) == 5);
}

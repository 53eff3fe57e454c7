#include <weft/line.hpp>

#include <last_served.hpp>
#include <support/catch.hpp>

TEST_CASE("the first to come is served first", "[02.1]") {
    weft::Line line;
    line.join(1);
    line.join(2);
    CHECK(line.serve() == 1);
}

TEST_CASE("the last to come is served last", "[02.2]") {
    CHECK(last_served(5) == 5);
}

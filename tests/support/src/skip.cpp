#include <support/skip.hpp>

#include <fmt/core.h>

#include <cstdlib>

#include <support/catch.hpp>
#include <weft/process.hpp>

namespace weft::test {

bool needs(bool present, std::string_view what) {
    if (present) return true;
    if (std::getenv("WEFT_NO_SKIP") != nullptr) FAIL("this test needs " << what);
    fmt::print("SKIPPED (needs {}): {}\n", what, Catch::getResultCapture().getCurrentTestName());
    return false;
}

bool needs_program(std::string_view name) {
    return needs(find_program(name).has_value(), name);
}

}  // namespace weft::test

// What the watchdog (chapters/programs/watchdog) needs of a test program.

#include <cstdlib>

#include <support/catch.hpp>

std::string weft_test_case() {
    return Catch::getResultCapture().getCurrentTestName();
}

// Whether a task is named for holding its worker depends on the machine, so neither a test nor a
// program that it runs names one, unless it is asked to.
extern "C" [[gnu::constructor]] void weft_quieten_watchdog() {
    setenv("WEFT_WATCHDOG", "quiet", /*replace=*/0);
}

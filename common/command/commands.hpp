// The commands that have a file of their own. Each returns an exit code.
#pragma once

#include <weft/checkout.hpp>

namespace weft {

int doctor();

// Builds and runs the test programs that are named, or all of them.
int run_suite(const std::string& preset, const Arguments& names);

}  // namespace weft

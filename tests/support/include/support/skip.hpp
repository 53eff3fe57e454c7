// Tests that need something which this machine may lack.
#pragma once

#include <string_view>

namespace weft::test {

// Returns `present`. If it is false, the test must return: it is then named as skipped for lack of
// `what`, or fails where WEFT_NO_SKIP is set.
[[nodiscard]] bool needs(bool present, std::string_view what);

// The same, for a program on the PATH or in /usr/sbin.
[[nodiscard]] bool needs_program(std::string_view name);

}  // namespace weft::test

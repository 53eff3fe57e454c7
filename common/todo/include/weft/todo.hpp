// What stands in an exercise until it is written.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <source_location>

namespace weft {

// Ends the program and does not throw, since it may stand where no exception can pass.
[[noreturn]] inline void todo(std::source_location where = std::source_location::current()) {
    std::fprintf(stderr, "todo() reached at %s:%u\n", where.file_name(), where.line());
    std::_Exit(EXIT_FAILURE);
}

}  // namespace weft

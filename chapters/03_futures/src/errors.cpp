#include <weft/errors.hpp>

#include <fmt/core.h>

#include <cstdlib>

namespace weft {

void throw_misuse(const char* mistake) {
    throw Misuse(mistake);
}

void throw_cancelled() {
    throw Cancelled{};
}

bool is_cancellation(const std::exception_ptr& error) {
    try {
        std::rethrow_exception(error);
    } catch (const Cancelled&) {
        return true;
    } catch (...) {
        return false;
    }
}

std::string describe(const std::exception_ptr& error) {
    try {
        std::rethrow_exception(error);
    } catch (const std::exception& exception) {
        return exception.what();
    } catch (const Cancelled&) {
        return "cancelled";
    } catch (...) {
        return "an exception that is no std::exception";
    }
}

void fatal(const std::string& message) {
    fmt::print(stderr, "weft: {}\n", message);
    std::abort();
}

}  // namespace weft

#include <weft/fd.hpp>

#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace weft {

void throw_system_error(int error, const std::string& what) {
    throw std::system_error(error, std::generic_category(), what);
}

long checked(long result, const char* what) {
    const int error = errno;
    if (result < 0) throw_system_error(error, what);
    return result;
}

Fd::~Fd() {
    // exercise 01.1 close
    if (is_open()) close(number_);
    // exercise end
}

}  // namespace weft

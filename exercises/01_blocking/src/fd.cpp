#include <weft/todo.hpp>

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
    // Own a descriptor (build)
    //
    // A process may hold only so many descriptors, so each must be closed, and closed once. `Fd`
    // keeps its descriptor in `number_`, which is -1 when it owns none. Write two pieces. In
    // fd.cpp, the destructor: the system call is `close(number)`. In fd.hpp, the move constructor:
    // the new `Fd` takes over from `other`. You may use `is_open()` and `release()`.
    //
    //     ./weft check 01.1      ./weft hint 01.1
    weft::todo();
    // exercise end
}

}  // namespace weft

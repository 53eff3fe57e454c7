// Whether tests can use io_uring here. For chapter 11 and later.
#pragma once

#include <weft/uring_driver.hpp>

namespace weft::test {

inline bool uring_allowed() {
    try {
        const UringDriver driver;
        return true;
    } catch (const UringRefused&) {
        return false;
    }
}

}  // namespace weft::test

// A new empty folder, removed with all that it holds when this object goes.
#pragma once

#include <cstdlib>
#include <filesystem>

#include <weft/posix.hpp>

namespace weft::compare {

struct Scratch {
    Scratch() { posix::checked(::mkdtemp(path.data()) != nullptr ? 0 : -1, "temporary folder"); }
    Scratch(const Scratch&) = delete;
    ~Scratch() {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }

    std::string path = std::filesystem::temp_directory_path() / "weft-compare-XXXXXX";
};

}  // namespace weft::compare

// Compiles a reader's file as this build would, and links it with the host.
#pragma once

#include <filesystem>

namespace weft::compare {

// The program is left in `folder`. What the compiler says goes to standard error.
std::filesystem::path build_program(const std::filesystem::path& file,
                                    const std::filesystem::path& folder);

}  // namespace weft::compare

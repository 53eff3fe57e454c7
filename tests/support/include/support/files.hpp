// Files for tests: the project's own, and scratch ones.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include <weft/folders.hpp>

namespace weft::test {

// A file of the source tree, such as "tests/scenarios/foo.scenario".
std::filesystem::path source_path(std::string_view relative);

// A program of this build, such as "demo_06".
std::string built_program(std::string_view name);

std::string read_file(const std::filesystem::path& file);
void write_file(const std::filesystem::path& file, std::string_view content);

struct ScratchFolder : TemporaryFolder {
    ScratchFolder() : TemporaryFolder(std::filesystem::temp_directory_path()) {}
    std::filesystem::path operator/(std::string_view name) const { return path() / name; }
};

}  // namespace weft::test

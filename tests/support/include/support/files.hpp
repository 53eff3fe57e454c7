// Files for tests: the project's own, and scratch ones.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace weft::test {

// A file of the source tree, such as "tests/scenarios/foo.scenario".
std::filesystem::path source_path(std::string_view relative);

// A program of this build, such as "demo_06".
std::string built_program(std::string_view name);

std::string read_file(const std::filesystem::path& file);
void write_file(const std::filesystem::path& file, std::string_view content);

// A new empty folder, removed with all that it holds when this object goes.
class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

private:
    std::filesystem::path path_;
};

}  // namespace weft::test

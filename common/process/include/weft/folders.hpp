// Where a program keeps the files that are its own business.
#pragma once

#include <filesystem>

namespace weft {

// The user's cache for weft, which may not exist yet.
std::filesystem::path cache_folder();

// A new empty folder in `parent`, removed with all that it holds when this object goes.
class TemporaryFolder {
public:
    explicit TemporaryFolder(
        const std::filesystem::path& parent = std::filesystem::temp_directory_path());
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

}  // namespace weft

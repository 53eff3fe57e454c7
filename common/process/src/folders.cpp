#include <weft/folders.hpp>

#include <cerrno>
#include <cstdlib>

namespace weft {

namespace fs = std::filesystem;

fs::path cache_folder() {
    const char* cache = std::getenv("XDG_CACHE_HOME");
    if (cache != nullptr && *cache != '\0') return fs::path(cache) / "weft";
    if (const char* home = std::getenv("HOME")) return fs::path(home) / ".cache/weft";
    throw std::runtime_error("HOME is not set, so there is nowhere to build");
}

TemporaryFolder::TemporaryFolder(const fs::path& parent) {
    fs::create_directories(parent);
    std::string name = fs::absolute(parent) / "weft-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) {
        const std::error_code error(errno, std::generic_category());
        throw std::system_error(error, "cannot make a folder in " + parent.string());
    }
    path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

}  // namespace weft

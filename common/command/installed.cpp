// Making an installed copy, and what differs when the command runs from one.
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <weft/folders.hpp>
#include <weft/process.hpp>

#include "commands.hpp"

namespace weft {
namespace {

namespace fs = std::filesystem;

bool is_own_file(const fs::path& path) {
    struct stat status{};
    return lstat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) &&
           status.st_uid == getuid();
}

fs::path build_site(const fs::path& course, const fs::path& site) {
    if (run_attached({course / "common/book/build_site", site}) != 0) {
        throw std::runtime_error("no site was built; the book also reads as it is, in " +
                                 (course / "book").string());
    }
    return site;
}

}  // namespace

fs::path course_folder() {
    return Checkout::is_set() ? Checkout::current().root() : install_prefix() / "share/weft/course";
}

fs::path ready_book() {
    if (Checkout::is_set()) return build_site(course_folder(), course_folder() / "build/book");
    const fs::path packaged = install_prefix() / "share/weft/book";
    return exists(packaged) ? packaged : build_site(course_folder(), cache_folder() / "book");
}

void enter_workspace_if_in_one(const Arguments& arguments) {
    std::error_code no_folder;
    for (fs::path folder = fs::current_path(no_folder); folder.has_relative_path();
         folder = folder.parent_path()) {
        // Only the user's own: another's script in a parent folder, such as /tmp, must not run.
        if (!is_own_file(folder / "weft") || !exists(folder / "common/command/build")) continue;
        Arguments command{folder / "weft"};
        command.insert(command.end(), arguments.begin(), arguments.end());
        become(command);
    }
}

int new_workspace(const fs::path& folder) {
    if (Checkout::is_set()) {
        throw std::runtime_error("this is a workspace already: edit exercises/, or clone it anew");
    }
    if (exists(folder) && !(is_directory(folder) && is_empty(folder))) {
        throw std::runtime_error(folder.string() + " is not empty; name a new folder");
    }
    fs::create_directories(folder);
    fs::copy(course_folder(), folder, fs::copy_options::recursive);
    fmt::print("The course is in {0}. Go there, and run: weft watch\n", folder.string());
    return 0;
}

int package() {
    const Checkout checkout = Checkout::current();
    if (run_attached({ready_program("weft-exercises"), "generate", "--check"}) != 0) {
        throw std::runtime_error(
            "exercises/ is edited or out of date, and every `weft new` would get it so: pack a "
            "fresh clone, or run `weft generate`");
    }
    checkout.build("release", {"to_install"});
    if (find_program("mkdocs")) ready_book();
    const Finished packed =
        run_process({{"cpack"}, {}, checkout.build_folder("release")}, std::chrono::minutes{10});
    if (packed.status != 0) throw std::runtime_error("cpack failed:\n" + packed.out + packed.err);
    for (const auto& entry : fs::directory_iterator(checkout.root() / "build")) {
        const std::string name = entry.path().filename();
        if (name.starts_with("weft") && (name.ends_with(".tar.gz") || name.ends_with(".deb"))) {
            fmt::print("{}\n", entry.path().string());
        }
    }
    return 0;
}

}  // namespace weft

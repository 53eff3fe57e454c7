#include <weft/download/folder.hpp>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>

#include <weft/download/text.hpp>

namespace weft::download {
namespace {

// Below this, trying the numbers again costs less than remembering where to start.
constexpr std::size_t often = 8;

posix::Fd open_folder(const std::string& path) {
    std::error_code error;
    std::filesystem::create_directories(path, error);
    const auto failure = "cannot write to the folder " + path;
    if (error) throw std::system_error(error, failure);
    posix::checked(::access(path.c_str(), W_OK | X_OK), failure.c_str());
    return posix::Fd(
        posix::checked(::open(path.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC), failure.c_str()));
}

int open_nameless(const posix::Fd& folder) {
    return ::openat(folder.get(), ".", O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666);
}

std::string path_of(const posix::Fd& file) {
    return fmt::format("/proc/self/fd/{}", file.get());
}

bool allows_nameless(const posix::Fd& folder) {
    const posix::Fd file(open_nameless(folder));
    return file && ::access(path_of(file).c_str(), F_OK) == 0;
}

std::size_t hash_of(const std::string& name) {
    return std::hash<std::string>{}(name);
}

}  // namespace

Folder::Folder(const std::string& path, bool overwrite, bool try_nameless)
    : folder_(open_folder(path)),
      overwrite_(overwrite),
      nameless_(try_nameless && allows_nameless(folder_)) {}

void Folder::abandon() {
    const std::scoped_lock lock(adding_, mutex_);
    abandoned_ = true;
    for (const std::string& part : parts_) ::unlinkat(folder_.get(), part.c_str(), 0);
}

std::string Folder::reserve(const std::string& wanted) {
    const std::scoped_lock lock(mutex_);
    const auto remembered = next_number_.find(wanted);
    for (auto number = remembered == next_number_.end() ? 0 : remembered->second;; ++number) {
        auto name = numbered(wanted, number);
        if (!is_free(name)) continue;
        if (number >= often) next_number_[wanted] = number + 1;
        if (overwrite_) given_.insert(hash_of(name));
        reserved_.insert(name);
        return name;
    }
}

bool Folder::is_free(const std::string& name) const {
    if (overwrite_) return !given_.contains(hash_of(name));
    return !reserved_.contains(name) && !holds(name);
}

bool Folder::holds(const std::string& name) const {
    struct stat status{};
    return ::fstatat(folder_.get(), name.c_str(), &status, AT_SYMLINK_NOFOLLOW) == 0;
}

// False if the name is taken.
bool Folder::add(const std::string& name, const MakeEntry& make) {
    const std::shared_lock adding(adding_);
    if (abandoned_) throw std::runtime_error("interrupted");
    const int result = make(name.c_str());
    if (result < 0 && errno == EEXIST) return false;
    posix::checked(result, "cannot create the file");
    // No download's name starts with a dot, so none can be taken for a part.
    if (name.starts_with('.')) {
        const std::scoped_lock lock(mutex_);
        parts_.insert(name);
    }
    return true;
}

std::string Folder::add_part(const MakeEntry& make) {
    while (true) {
        auto name = fmt::format(".weft-{}-{}.part", ::getpid(), ++parts_made_);
        if (add(name, make)) return name;
    }
}

// False if the name is taken.
bool Folder::rename(const std::string& part, const std::string& name) {
    const int in = folder_.get();
    int result = ::renameat2(in, part.c_str(), in, name.c_str(), overwrite_ ? 0 : RENAME_NOREPLACE);
    if (result < 0 && errno == EINVAL && !overwrite_) {
        // NFS has no RENAME_NOREPLACE, but a new link replaces nothing either.
        result = ::linkat(in, part.c_str(), in, name.c_str(), 0);
        if (result == 0) ::unlinkat(in, part.c_str(), 0);
    }
    if (result < 0 && errno == EEXIST) return false;
    posix::checked(result, "cannot name the file");
    const std::scoped_lock lock(mutex_);
    parts_.erase(part);
    return true;
}

void Folder::release(const std::string& name, const std::string& part) {
    if (!part.empty()) ::unlinkat(folder_.get(), part.c_str(), 0);
    const std::scoped_lock lock(mutex_);
    parts_.erase(part);
    reserved_.erase(name);
}

NewFile::NewFile(Folder& folder, std::string wanted)
    : folder_(folder), wanted_(std::move(wanted)), name_(folder.reserve(wanted_)) {}

NewFile::~NewFile() {
    folder_.release(name_, part_);
}

void NewFile::create() {
    if (folder_.nameless_) {
        file_ = posix::Fd(posix::checked(open_nameless(folder_.folder_), "cannot create the file"));
        return;
    }
    int file = -1;
    part_ = folder_.add_part([&](const char* name) {
        constexpr int flags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;
        return file = ::openat(folder_.folder_.get(), name, flags, 0666);
    });
    file_ = posix::Fd(file);
}

void NewFile::append(std::string_view bytes) {
    if (!file_) create();
    while (!bytes.empty()) {
        const auto size = static_cast<int>(::write(file_.get(), bytes.data(), bytes.size()));
        if (size < 0 && errno == EINTR) continue;
        bytes.remove_prefix(posix::checked(size, "cannot write the file"));
    }
}

void NewFile::publish() {
    append({});
    if (folder_.overwrite_ && folder_.holds(name_)) {
        // Or a power cut could take both the old contents and the new.
        posix::checked(::fdatasync(file_.get()), "cannot write the file");
        // Only a rename can replace a file.
        if (part_.empty())
            part_ = folder_.add_part([&](const char* name) { return link_as(name); });
    }
    // NFS reports a full disk only here.
    if (!part_.empty()) posix::checked(::close(file_.release()), "cannot write the file");
    while (!take_name()) folder_.release(std::exchange(name_, folder_.reserve(wanted_)), "");
    part_.clear();
}

// False if it is taken.
bool NewFile::take_name() {
    if (!part_.empty()) return folder_.rename(part_, name_);
    return folder_.add(name_, [&](const char* name) { return link_as(name); });
}

int NewFile::link_as(const char* name) const {
    const std::string path = path_of(file_);
    return ::linkat(AT_FDCWD, path.c_str(), folder_.folder_.get(), name, AT_SYMLINK_FOLLOW);
}

}  // namespace weft::download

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

std::size_t hash_of(const std::string& name) {
    return std::hash<std::string>{}(name);
}

}  // namespace

Folder::Folder(const std::string& path, bool overwrite)
    : folder_(open_folder(path)), overwrite_(overwrite) {}

void Folder::abandon() {
    const std::scoped_lock lock(creating_, mutex_);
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
    struct stat status{};
    return !reserved_.contains(name) &&
           ::fstatat(folder_.get(), name.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0;
}

// No download's name starts with a dot, so none can be taken for a part.
posix::Fd Folder::create_part(std::string& part) {
    static const auto process = ::getpid();
    const std::shared_lock creating(creating_);
    if (abandoned_) throw std::runtime_error("interrupted");
    std::unique_lock lock(mutex_);
    while (true) {
        auto name = fmt::format(".weft-{}-{}.part", process, ++parts_made_);
        lock.unlock();
        const int file =
            ::openat(folder_.get(), name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        const bool taken = file < 0 && errno == EEXIST;
        if (!taken) posix::checked(file, "cannot create the file");
        lock.lock();
        if (taken) continue;
        part = *parts_.insert(std::move(name)).first;
        return posix::Fd(file);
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

void NewFile::append(std::string_view bytes) {
    if (!file_) file_ = folder_.create_part(part_);
    while (!bytes.empty()) {
        const auto size = static_cast<int>(::write(file_.get(), bytes.data(), bytes.size()));
        if (size < 0 && errno == EINTR) continue;
        bytes.remove_prefix(posix::checked(size, "cannot write the file"));
    }
}

void NewFile::publish() {
    append({});
    // Some file systems report a full disk only here.
    posix::checked(::close(file_.release()), "cannot write the file");
    while (!folder_.rename(part_, name_)) {
        folder_.release(std::exchange(name_, folder_.reserve(wanted_)), "");
    }
    part_.clear();
}

}  // namespace weft::download

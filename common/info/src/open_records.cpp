#include <weft/info/open_records.hpp>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <stdexcept>
#include <thread>

namespace weft::info {
namespace {

int checked(long result, const char* action, const std::filesystem::path& path) {
    if (result >= 0) return static_cast<int>(result);
    const int error = errno;
    throw std::system_error(error, std::generic_category(), action + (" " + path.string()));
}

struct stat status_of(int file, const std::filesystem::path& path) {
    struct stat status{};
    checked(fstat(file, &status), "cannot examine", path);
    return status;
}

// Two locks, on a byte each. The first is the process's and goes when it dies, so a live server is
// noticed at once. The second goes only with the open file, which io_uring keeps for a moment after
// a kill -9, while its last write ends. That moment is waited for.
void lock(int file, const std::filesystem::path& path) {
    const auto take = [&](int command, off_t byte) {
        struct flock range{.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
        const int result = fcntl(file, command, &range);
        if (result < 0 && (errno == EAGAIN || errno == EACCES)) return false;
        return checked(result, "cannot lock", path) == 0;
    };
    if (take(F_SETLK, 0)) {
        for (int tries = 0; tries < 3000; ++tries) {
            if (take(F_OFD_SETLK, 1)) return;
            std::this_thread::sleep_for(std::chrono::milliseconds{10});
        }
    }
    throw std::runtime_error(path.string() + " is in use by another server");
}

void end_last_line(int file, const std::filesystem::path& path) {
    const off_t size = status_of(file, path).st_size;
    char last = '\n';
    if (size > 0) checked(pread(file, &last, 1, size - 1), "cannot read", path);
    if (last != '\n') checked(write(file, "\n", 1), "cannot end the last line of", path);
}

// A new file's name is an entry in its folder, which a sync of the file does not cover.
void sync_folder_of(const std::filesystem::path& path) {
    const std::filesystem::path folder = std::filesystem::canonical(path).parent_path();
    const posix::Fd fd(checked(open(folder.c_str(), O_RDONLY | O_CLOEXEC), "cannot open", folder));
    checked(fsync(fd.get()), "cannot sync", folder);
}

}  // namespace

posix::Fd open_records(const std::filesystem::path& path) {
    constexpr int flags = O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC | O_NOCTTY;
    posix::Fd file(checked(open(path.c_str(), flags, 0666), "cannot open", path));
    if (!S_ISREG(status_of(file.get(), path).st_mode)) {
        throw std::runtime_error(path.string() + " is not a regular file, so it cannot be synced");
    }
    lock(file.get(), path);
    end_last_line(file.get(), path);
    if (status_of(file.get(), path).st_size == 0) sync_folder_of(path);
    return file;
}

}  // namespace weft::info

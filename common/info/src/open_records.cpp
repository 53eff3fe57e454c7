#include <weft/info/open_records.hpp>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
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

// The offset just past the last newline. It reads backwards, since the file may be huge.
off_t end_of_whole_lines(int file, off_t size, const std::filesystem::path& path) {
    constexpr off_t block_size = off_t{64} << 10;
    for (off_t start = size; start > 0;) {
        std::string block(static_cast<std::size_t>(std::min(start, block_size)), '\0');
        start -= std::ssize(block);
        checked(pread(file, block.data(), block.size(), start), "cannot read", path);
        const std::size_t newline = block.rfind('\n');
        if (newline != std::string::npos) return start + static_cast<off_t>(newline) + 1;
    }
    return 0;
}

void end_last_line(int file, const std::filesystem::path& path,
                   const std::function<void(const std::string&)>& warn) {
    const off_t size = status_of(file, path).st_size;
    const off_t whole = end_of_whole_lines(file, size, path);
    if (whole == size) return;
    warn(fmt::format(
        "the last line (offset {}, length {}) has no newline, so it was never acknowledged, and "
        "may be a record that a crash cut short. It is kept; the next record starts a new line",
        whole, size - whole));
    checked(write(file, "\n", 1), "cannot end the last line of", path);
}

// A new file's name is an entry in its folder, which a sync of the file does not cover.
void sync_folder_of(const std::filesystem::path& path) {
    const std::filesystem::path folder = std::filesystem::canonical(path).parent_path();
    const posix::Fd fd(checked(open(folder.c_str(), O_RDONLY | O_CLOEXEC), "cannot open", folder));
    checked(fsync(fd.get()), "cannot sync", folder);
}

}  // namespace

posix::Fd open_records(const std::filesystem::path& path,
                       const std::function<void(const std::string&)>& warn) {
    constexpr int flags = O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC | O_NOCTTY;
    posix::Fd file(checked(open(path.c_str(), flags, 0666), "cannot open", path));
    if (!S_ISREG(status_of(file.get(), path).st_mode)) {
        throw std::runtime_error(path.string() + " is not a regular file, so it cannot be synced");
    }
    lock(file.get(), path);
    end_last_line(file.get(), path, warn);
    if (status_of(file.get(), path).st_size == 0) sync_folder_of(path);
    return file;
}

}  // namespace weft::info

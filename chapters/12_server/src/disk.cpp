#include <weft/disk.hpp>

#include <unistd.h>

#include <weft/spawn_blocking.hpp>
#include <weft/thread_trace.hpp>

namespace weft {

std::int64_t FileDisk::size() {
    return checked(lseek(file_.fd(), 0, SEEK_END), "file size");
}

Coro<> FileDisk::truncate(std::int64_t size) {
    return spawn_blocking([this, size] { truncate_now(size); });
}

void FileDisk::truncate_now(std::int64_t size) const {
    checked(ftruncate(file_.fd(), size), "file truncate");
}

Coro<> BlockingDisk::append(std::string_view bytes) {
    const BlockingCall call("file write");
    while (!bytes.empty()) {
        bytes.remove_prefix(checked(write(file_.fd(), bytes.data(), bytes.size()), "file write"));
    }
    co_return;
}

Coro<> BlockingDisk::sync() {
    const BlockingCall call("file sync");
    checked(fdatasync(file_.fd()), "file sync");
    co_return;
}

}  // namespace weft

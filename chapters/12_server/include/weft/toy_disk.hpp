// A disk in memory, for experiments on the virtual clock. It can be made to fill up, or to fail.
#pragma once

#include <cerrno>

#include <weft/disk.hpp>
#include <weft/semaphore.hpp>
#include <weft/sleep.hpp>

namespace weft {

struct ToyDisk : Disk {
    std::int64_t size() override { return std::ssize(content); }

    Coro<> append(std::string_view bytes) override {
        const std::size_t space = capacity - content.size();
        content += bytes.substr(0, space);
        if (bytes.size() > space) throw_system_error(ENOSPC, "file write");
        co_return;
    }

    Coro<> sync() override {
        const Permit busy = co_await one_at_a_time.lock();
        const std::string covered = content;
        co_await sleep(sync_time);
        if (std::exchange(next_sync_fails, false)) throw_system_error(EIO, "file sync");
        durable = covered;
        ++syncs;
    }

    Coro<> truncate(std::int64_t size) override {
        if (std::exchange(next_truncate_fails, false)) throw_system_error(EIO, "file truncate");
        content.resize(size);
        co_return;
    }

    std::string content;  // what a reader of the file sees
    std::string durable;  // what a power cut would leave
    int syncs = 0;

    Duration sync_time = std::chrono::milliseconds{10};
    std::size_t capacity = std::string::npos;
    bool next_sync_fails = false;
    bool next_truncate_fails = false;
    Mutex one_at_a_time;
};

}  // namespace weft

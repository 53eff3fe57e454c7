// All that the server asks of a disk. Tests put in one that is slow, or full.
#pragma once

#include <weft/file.hpp>

namespace weft {

// A failure is a std::system_error.
class Disk {
public:
    virtual ~Disk() = default;

    virtual std::int64_t size() = 0;
    // If it fails, some of the bytes may have been written.
    virtual Coro<> append(std::string_view bytes) = 0;
    // Returns once every change so far would survive a power cut.
    virtual Coro<> sync() = 0;
    virtual Coro<> truncate(std::int64_t size) = 0;
};

// A file that was opened with O_APPEND.
class FileDisk : public Disk {
public:
    explicit FileDisk(File file) : file_(std::move(file)) {}

    std::int64_t size() override;
    Coro<> append(std::string_view bytes) override { return file_.write_all(bytes); }
    Coro<> sync() override { return file_.sync(); }
    Coro<> truncate(std::int64_t size) override;

protected:
    void truncate_now(std::int64_t size) const;

    File file_;
};

// The same with no loop: each call holds the thread, and so never suspends.
class BlockingDisk : public FileDisk {
public:
    using FileDisk::FileDisk;

    Coro<> append(std::string_view bytes) override;
    Coro<> sync() override;
    Coro<> truncate(std::int64_t size) override { co_return truncate_now(size); }
};

}  // namespace weft

// Files for tasks. On a proactor the loop goes on while the disk works; on a reactor it cannot.
// A failure is a std::system_error.
#pragma once

#include <fcntl.h>

#include <span>
#include <string>
#include <string_view>

#include <weft/descriptor.hpp>

namespace weft {

class File {
public:
    // As an offset: where the last call left off, or the end of a file opened with O_APPEND.
    static constexpr std::int64_t here = -1;

    File() = default;
    explicit File(Fd fd) : descriptor_(fd.release(), Kernel::real()) {}

    // `flags` are those of open(2), such as O_WRONLY | O_CREAT.
    static Coro<File> open(std::string path, int flags,
                           std::source_location where = std::source_location::current());

    // Gives how many bytes were read, or 0 at the end.
    Coro<std::size_t> read(std::span<char> buffer, std::int64_t offset = here,
                           std::source_location where = std::source_location::current()) const;
    // If it is cancelled, or fails, some of the bytes may have been written.
    Coro<> write_all(std::string_view bytes, std::int64_t offset = here,
                     std::source_location where = std::source_location::current()) const;
    // Returns once what was written is on the disk (fdatasync).
    Coro<> sync(std::source_location where = std::source_location::current()) const;

    void close() { descriptor_.close(); }
    [[nodiscard]] int fd() const { return descriptor_.fd(); }

private:
    Descriptor descriptor_;
};

}  // namespace weft

// A system call for I/O, written down as plain data, and how to make it.
#pragma once

#include <cstddef>
#include <cstdint>

#include <weft/delay.hpp>

namespace weft {

struct Request {
    // Those from `open` on are for files (chapter 11).
    enum class Kind : std::uint8_t { connect, accept, receive, send, open, read, write, sync };

    [[nodiscard]] bool is_for_file() const { return kind >= Kind::open; }
    [[nodiscard]] bool waits_to_write() const {
        return kind == Kind::connect || kind == Kind::send;
    }
    [[nodiscard]] const char* kind_name() const;

    Kind kind{};
    int fd = -1;
    const void* data = nullptr;  // a buffer; for connect, a sockaddr; for open, a path
    std::size_t size = 0;        // of the buffer or the address; for open, its flags
    std::int64_t offset = -1;    // in a file; -1 is its current position
    Duration patience = never;   // how long it may stay pending
};

// Makes the system call. Returns its result, or minus the error; -EAGAIN means "not ready yet".
long perform(const Request& request);

// Blocks until the request's socket is ready, `bell` is readable or `limit` has passed.
// Returns false only in the last case.
bool block_until_ready(const Request& request, int bell, Duration limit);

// Two kinds of error after which accept is worth trying again.
bool is_shortage(int error);
bool is_the_clients_fault(int error);

}  // namespace weft

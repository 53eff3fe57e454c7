// One piece of I/O, as plain data, so that every kind of driver can carry it out.
#pragma once

#include <weft/address.hpp>
#include <weft/clock.hpp>
#include <weft/list.hpp>
#include <weft/reactor.hpp>

namespace weft {

struct Request {
    // Those from `open` on are for files (chapter 11).
    enum class Kind : std::uint8_t { connect, accept, receive, send, open, read, write, sync };

    [[nodiscard]] bool is_for_file() const { return kind >= Kind::open; }
    [[nodiscard]] Interest interest() const {
        return kind == Kind::connect || kind == Kind::send ? Interest::write : Interest::read;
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

// A request that a driver holds. It and its buffer must stay alive until it completes.
class Operation : public Request, public Link<Operation> {
public:
    explicit Operation(const Request& request) : Request(request) {}
    virtual ~Operation() = default;

    // Called once, on the driver's thread, with `result` set. It may queue a job, but not run one.
    virtual void complete() noexcept = 0;

    long result = 0;

private:
    friend class IoDriver;
    enum class Progress : std::uint8_t { pending, to_be_cancelled, past_cancelling };
    Progress progress_ = Progress::pending;
};

}  // namespace weft

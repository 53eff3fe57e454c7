// One piece of I/O. Its Request is plain data, so that every kind of driver can carry it out.
#pragma once

#include <weft/list.hpp>
#include <weft/reactor.hpp>
#include <weft/request.hpp>

namespace weft {

// A request that a driver holds. It and its buffer must stay alive until it completes.
class Operation : public Request, public Link<Operation> {
public:
    explicit Operation(const Request& request) : Request(request) {}
    virtual ~Operation() = default;

    [[nodiscard]] Interest interest() const {
        return waits_to_write() ? Interest::write : Interest::read;
    }

    // Called once, on the driver's thread, with `result` set. It may queue a job, but not run one.
    virtual void complete() noexcept = 0;

    long result = 0;

private:
    friend class IoDriver;
    enum class Progress : std::uint8_t { pending, to_be_cancelled, past_cancelling };
    Progress progress_ = Progress::pending;
};

}  // namespace weft

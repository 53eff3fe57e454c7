// A driver that does I/O: submit an operation, and hear that it is done. Sockets are written once,
// against this, and so run on a reactor, on a proactor and on a simulator alike.
//
// An operation never leaves the driver to which it was submitted, and always completes there, also
// when it is cancelled. Until then its task stays parked, so its buffer is never freed early.
#pragma once

#include <deque>

#include <weft/driver.hpp>
#include <weft/kernel.hpp>
#include <weft/operation.hpp>
#include <weft/sync.hpp>

namespace weft {

class IoDriver : public Driver {
public:
    // The running loop's driver. It throws a Misuse if that cannot do I/O.
    static IoDriver& current();

    // Does it here and now if it can, and then returns true, with the result set.
    virtual bool attempt(Operation& /*operation*/) { return false; }
    void submit(Operation& operation);
    // Asks for an early end, with -ECANCELED. Any thread may call it, and must then nudge the loop.
    void cancel(Operation& operation);

    void wait(Duration limit) final;
    [[nodiscard]] bool has_io_pending() const final { return pending_ > 0; }
    IoDriver* io() final { return this; }
    virtual Kernel& kernel() { return Kernel::real(); }

protected:
    // A subclass calls finish once for each operation that it is told to start.
    virtual void start(Operation& operation) = 0;
    virtual void stop(Operation& operation) = 0;
    virtual void wait_for_completions(Duration limit) = 0;
    void finish(Operation& operation, long result);

private:
    Operation* next_to_cancel();

    std::size_t pending_ = 0;
    Lock lock_;  // guards to_cancel_, and each operation's progress
    std::deque<Operation*> to_cancel_;
};

}  // namespace weft

// I/O by readiness: try the call, and if it would block, let the reactor say when to try again.
#pragma once

#include <weft/doorbell.hpp>
#include <weft/io_driver.hpp>
#include <weft/reactor.hpp>

namespace weft {

// A file is always "ready", so an operation on one is done in attempt, and holds up the loop.
class ReactorDriver : public IoDriver {
public:
    explicit ReactorDriver(std::unique_ptr<Poller> poller = std::make_unique<EpollPoller>());

    bool attempt(Operation& operation) override;
    void notify() override { doorbell_.ring(); }

protected:
    void start(Operation& operation) override;
    void stop(Operation& operation) override;
    void wait_for_completions(Duration limit) override { reactor_.dispatch(limit); }

    Doorbell doorbell_;

private:
    List<Operation>& queue_of(int fd, Interest interest);
    void on_ready(int fd, Interest interest);
    void leave_queue(Operation& operation, long result);

    Reactor reactor_;
    std::vector<std::array<List<Operation>, 2>> queues_;  // by descriptor, then by interest
};

}  // namespace weft

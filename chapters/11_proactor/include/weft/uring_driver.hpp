// A proactor in the kernel. Requests go into one ring of shared memory and completions come out
// of another, so one system call starts a whole turn's I/O and collects what has finished.
#pragma once

#include <memory>
#include <stdexcept>

#include <weft/doorbell.hpp>
#include <weft/io_driver.hpp>

struct io_uring;
struct io_uring_sqe;

namespace weft {

// This system does not allow io_uring, or has too old a one. The message says which.
struct UringRefused : std::runtime_error {
    using std::runtime_error::runtime_error;
};

class UringDriver : public IoDriver {
public:
    explicit UringDriver(unsigned ring_size = 256);
    UringDriver(const UringDriver&) = delete;
    ~UringDriver() override;

    void notify() override { doorbell_.ring(); }

private:
    void start(Operation& operation) override;
    void stop(Operation& operation) override;
    void wait_for_completions(Duration limit) override;

    io_uring_sqe& next_entry();
    void listen_for_doorbell();
    void enter(Duration limit);
    void reap();

    std::unique_ptr<io_uring> ring_;
    Doorbell doorbell_;
    bool enabled_ = false;
    bool listening_ = false;
};

// io_uring where it is allowed, and otherwise epoll with a pool for files.
std::unique_ptr<Driver> make_best_driver();

}  // namespace weft

#include <weft/todo.hpp>

#include <weft/uring_driver.hpp>

#include <liburing.h>
#include <poll.h>

#include <algorithm>
#include <system_error>

#include <weft/pool_driver.hpp>

namespace weft {
namespace {

using Kind = Request::Kind;

// An entry's user_data is its operation's address, or one of these.
constexpr std::uint64_t doorbell_tag = 1;
constexpr std::uint64_t cancel_tag = 2;

void prepare(io_uring_sqe* entry, const Request& request) {
    const auto& [kind, fd, data, whole_size, offset, patience] = request;
    const auto size = static_cast<unsigned>(std::min<std::size_t>(whole_size, 1U << 30));
    void* buffer = const_cast<void*>(data);
    switch (kind) {
        case Kind::connect:
            return io_uring_prep_connect(entry, fd, static_cast<const sockaddr*>(data), size);
        case Kind::accept:
            return io_uring_prep_accept(entry, fd, nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC);
        case Kind::receive:
            return io_uring_prep_recv(entry, fd, buffer, size, 0);
        case Kind::send:
            return io_uring_prep_send(entry, fd, data, size, MSG_NOSIGNAL);
        case Kind::open:
            return io_uring_prep_openat(entry, AT_FDCWD, static_cast<const char*>(data),
                                        static_cast<int>(size), 0666);
        case Kind::read:
            return io_uring_prep_read(entry, fd, buffer, size, offset);
        case Kind::write:
            return io_uring_prep_write(entry, fd, data, size, offset);
        case Kind::sync:
            return io_uring_prep_fsync(entry, fd, IORING_FSYNC_DATASYNC);
    }
}

std::string why_refused(int error) {
    const std::string cause =
        "io_uring is not available: " + std::generic_category().message(error);
    if (error == EPERM) return cause + " (Docker's default filter and io_uring_disabled forbid it)";
    if (error == ENOSYS) return cause + " (this kernel or sandbox does not have it)";
    if (error == EINVAL) return cause + " (weft needs Linux 6.1 or later for it)";
    return cause;
}

}  // namespace

UringDriver::UringDriver(unsigned ring_size) : ring_(std::make_unique<io_uring>()) {
    // One thread uses the ring, and the kernel finishes its operations only when that thread asks,
    // rather than interrupt it. The ring starts disabled because that thread may not be this one.
    io_uring_params settings{};
    settings.flags = IORING_SETUP_SINGLE_ISSUER | IORING_SETUP_DEFER_TASKRUN |
                     IORING_SETUP_R_DISABLED | IORING_SETUP_SUBMIT_ALL;
    const int result = io_uring_queue_init_params(ring_size, ring_.get(), &settings);
    if (result < 0) throw UringRefused(why_refused(-result));
}

UringDriver::~UringDriver() {
    io_uring_queue_exit(ring_.get());
}

// Nothing is sent yet: the entries of a whole turn go together.
void UringDriver::start(Operation& operation) {
    // exercise 11.2 start
    // Into one ring, out of the other (build)
    //
    // In `start`, take a free entry from `next_entry()`, fill it in with `prepare(&entry,
    // operation)`, and label it with the operation's address: `io_uring_sqe_set_data(&entry,
    // &operation)`. Make no system call.
    //
    // In `reap`, deal with every completion. With `ring_.get()` as `ring`,
    // `io_uring_cq_ready(ring)` counts them, and `io_uring_peek_cqe(ring, &completion)` points an
    // `io_uring_cqe*` at the first. Its `res` is the result and its `user_data` the label, which
    // `io_uring_cqe_get_data(completion)` gives as a `void*`. `io_uring_cqe_seen(ring, completion)`
    // gives its slot back to the kernel. There are three kinds of label:
    //
    // - `doorbell_tag`: call `doorbell_.clear()`, and set `listening_` to false, since that request
    //   is used up.
    // - `cancel_tag`: the answer to a request to cancel. Ignore it.
    // - Anything else is an `Operation*`. Call `finish(*operation, result)`.
    //
    //     ./weft check 11.2      ./weft hint 11.2
    weft::todo();
    // exercise end
}

// The kernel takes entries in order, so this cannot hit a later operation at the same address.
void UringDriver::stop(Operation& operation) {
    // exercise 11.3
    // The kernel writes to a freed buffer (debug)
    //
    // After a read has timed out, memory that belongs to some other task is now and then
    // overwritten with bytes from the network. AddressSanitizer does not see the write. `stop` was
    // copied from the reactor's driver, where it is right. Mend it.
    //
    // `io_uring_prep_cancel(&entry, &operation, 0)` makes an entry that asks the kernel to cancel
    // the one that was labelled `&operation`. That entry has a completion of its own. `reap`
    // ignores it if you label it with `io_uring_sqe_set_data64(&entry, cancel_tag)`.
    //
    //     ./weft check 11.3      ./weft hint 11.3
    finish(operation, -ECANCELED);
    // exercise end
}

void UringDriver::wait_for_completions(Duration limit) {
    if (!listening_) listen_for_doorbell();
    enter(limit);
    reap();
}

void UringDriver::listen_for_doorbell() {
    io_uring_sqe& entry = next_entry();
    io_uring_prep_poll_add(&entry, doorbell_.fd(), POLLIN);
    io_uring_sqe_set_data64(&entry, doorbell_tag);
    listening_ = true;
}

io_uring_sqe& UringDriver::next_entry() {
    while (true) {
        if (io_uring_sqe* entry = io_uring_get_sqe(ring_.get())) return *entry;
        enter(Duration::zero());  // the ring is full: send what is in it
    }
}

// Sends the entries, and waits for a completion. The kernel keeps those that do not fit in the
// ring.
void UringDriver::enter(Duration limit) {
    if (!std::exchange(enabled_, true)) {
        const int result =
            io_uring_register(ring_->ring_fd, IORING_REGISTER_ENABLE_RINGS, nullptr, 0);
        if (result < 0) throw_system_error(-result, "io_uring_register");
    }
    __kernel_timespec time{limit.count() / 1'000'000'000, limit.count() % 1'000'000'000};
    io_uring_cqe* first = nullptr;
    const int result = limit == Duration::zero()
                           ? io_uring_submit_and_get_events(ring_.get())
                           : io_uring_submit_and_wait_timeout(
                                 ring_.get(), &first, 1, limit == never ? nullptr : &time, nullptr);
    const bool passing =
        result == -ETIME || result == -EINTR || result == -EAGAIN || result == -EBUSY;
    if (result < 0 && !passing) throw_system_error(-result, "io_uring_enter");
}

void UringDriver::reap() {
    // exercise 11.2 reap
    // Another part of the task above.
    weft::todo();
    // exercise end
}

std::unique_ptr<Driver> make_best_driver() {
    try {
        return std::make_unique<UringDriver>();
    } catch (const UringRefused&) {
        return std::make_unique<HybridDriver>();
    }
}

}  // namespace weft

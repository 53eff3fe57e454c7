#include <weft/todo.hpp>

#include <weft/reactor_driver.hpp>

#include <cerrno>
#include <system_error>

#include <weft/loop.hpp>

namespace weft {

ReactorDriver::ReactorDriver(std::unique_ptr<Poller> poller) : reactor_(std::move(poller)) {
    reactor_.add(doorbell_.fd(), Interest::read, [this] { doorbell_.clear(); });
}

bool ReactorDriver::attempt(Operation& operation) {
    if (operation.is_for_file()) {
        operation.result =
            traced_as_blocking(operation.kind_name(), [&] { return perform(operation); });
        return true;
    }
    // exercise 09.6 attempt
    // Try, and try again (build)
    //
    // `perform(operation)` makes the system call. It returns the result, or minus the error, and
    // `-EAGAIN` means "not yet". `queue_of(fd, interest)` is the `List` of operations that wait on
    // that socket, oldest first; it has `empty()`, and `first()`, which is null if there is none.
    //
    // In `attempt`, try the call now, unless others are waiting in `queue_of(operation.fd,
    // operation.interest())`. Put the answer in `operation.result`, and return whether the
    // operation is over.
    //
    // `on_ready` is the handler. Perform the waiting operations in order, for as long as the socket
    // has something to give. `leave_queue(operation, result)` takes one out and completes it.
    //
    //     ./weft check 09.6      ./weft hint 09.6
    weft::todo();
    // exercise end
}

void ReactorDriver::start(Operation& operation) {
    const int fd = operation.fd;
    const Interest interest = operation.interest();
    List<Operation>& queue = queue_of(fd, interest);
    try {
        if (queue.empty()) reactor_.add(fd, interest, [=, this] { on_ready(fd, interest); });
    } catch (const std::system_error& error) {
        return finish(operation, -error.code().value());
    }
    queue.push_back(operation);
}

void ReactorDriver::on_ready(int fd, Interest interest) {
    // exercise 09.6 on_ready
    // Another part of the task above.
    weft::todo();
    // exercise end
}

void ReactorDriver::stop(Operation& operation) {
    leave_queue(operation, -ECANCELED);
}

void ReactorDriver::leave_queue(Operation& operation, long result) {
    List<Operation>& queue = queue_of(operation.fd, operation.interest());
    queue.remove(operation);
    if (queue.empty()) reactor_.remove(operation.fd, operation.interest());
    finish(operation, result);
}

List<Operation>& ReactorDriver::queue_of(int fd, Interest interest) {
    if (queues_.size() <= static_cast<std::size_t>(fd)) queues_.resize(fd + 1);
    return queues_[fd][static_cast<std::size_t>(interest)];
}

}  // namespace weft

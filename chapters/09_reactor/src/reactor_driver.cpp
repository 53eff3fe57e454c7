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
    if (!queue_of(operation.fd, operation.interest()).empty()) return false;  // no overtaking
    operation.result = perform(operation);
    return operation.result != -EAGAIN;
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
    while (Operation* operation = queue_of(fd, interest).first()) {
        const long result = perform(*operation);
        if (result == -EAGAIN) return;  // ready was only a hint
        leave_queue(*operation, result);
    }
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

#include <weft/io_driver.hpp>

#include <weft/errors.hpp>
#include <weft/loop.hpp>

namespace weft {

IoDriver& IoDriver::current() {
    IoDriver* driver = Loop::current("I/O").driver().io();
    if (driver == nullptr) {
        throw Misuse(
            "this loop's driver cannot do I/O: give the runtime one, such as ReactorDriver");
    }
    return *driver;
}

void IoDriver::submit(Operation& operation) {
    ++pending_;
    start(operation);
}

void IoDriver::cancel(Operation& operation) {
    const std::lock_guard guard(lock_);
    if (operation.progress_ != Operation::Progress::pending) return;
    operation.progress_ = Operation::Progress::to_be_cancelled;
    to_cancel_.push_back(&operation);
}

Operation* IoDriver::next_to_cancel() {
    const std::lock_guard guard(lock_);
    if (to_cancel_.empty()) return nullptr;
    Operation* operation = to_cancel_.front();
    to_cancel_.pop_front();
    operation->progress_ = Operation::Progress::past_cancelling;
    return operation;
}

void IoDriver::wait(Duration limit) {
    while (Operation* operation = next_to_cancel()) {
        stop(*operation);
        limit = Duration::zero();  // that may have woken its task
    }
    wait_for_completions(limit);
}

void IoDriver::finish(Operation& operation, long result) {
    {
        // A cancel that came too late must not find some new operation at the same address.
        const std::lock_guard guard(lock_);
        const auto was = std::exchange(operation.progress_, Operation::Progress::past_cancelling);
        if (was == Operation::Progress::to_be_cancelled) std::erase(to_cancel_, &operation);
    }
    --pending_;
    operation.result = result;
    operation.complete();
}

}  // namespace weft

#include <weft/todo.hpp>

#include <weft/completion_pool.hpp>

#include <sys/eventfd.h>

#include <cerrno>
#include <system_error>

namespace weft {

void CompletionPool::start(Operation& operation) {
    Recall& recall = recalls_[&operation];
    if (!operation.is_for_file()) recall.bell = Fd(eventfd(0, EFD_CLOEXEC));
    try {
        threads_.submit(
            [this, &operation, &recall] { complete(operation, carry_out(operation, recall)); });
    } catch (const std::system_error& error) {  // the system has no more threads to give
        complete(operation, -error.code().value());
    }
}

// On a thread of the pool.
long CompletionPool::carry_out(const Operation& operation, const Recall& recall) {
    // With no descriptor to spare for a bell, it has to look at the flag now and then.
    const Duration limit = recall.bell.is_open() ? never : std::chrono::milliseconds{20};
    // exercise 11.1
    // Carry out an operation on a thread (build)
    //
    // This runs on a thread of the pool, which may block. Return the operation's result.
    //
    // `perform(operation)` makes the system call, and returns its result or minus the error. A
    // socket may give `-EAGAIN`: sleep in `block_until_ready(operation, recall.bell.get(), limit)`,
    // and try again. For a file (`operation.is_for_file()`), any answer is final.
    //
    // To cancel, the loop sets the flag `recall.asked` and rings the bell, which ends that sleep.
    // If `recall.asked.is_set()`, make no further call, and return `-ECANCELED`.
    //
    //     ./weft check 11.1      ./weft hint 11.1
    weft::todo();
    // exercise end
}

void CompletionPool::complete(Operation& operation, long result) {
    std::unique_lock guard(mutex_);
    completions_.push_back({&operation, result});
    const bool first = completions_.size() == 1;
    guard.unlock();
    if (first) driver_.notify();
}

void CompletionPool::stop(Operation& operation) {
    Recall& recall = recalls_.at(&operation);
    recall.asked.set();
    if (recall.bell.is_open()) eventfd_write(recall.bell.get(), 1);
}

std::vector<CompletionPool::Completion> CompletionPool::take_completions() {
    std::unique_lock guard(mutex_);
    std::vector<Completion> taken = std::exchange(completions_, {});
    guard.unlock();
    for (const Completion& completion : taken) recalls_.erase(completion.operation);
    return taken;
}

}  // namespace weft

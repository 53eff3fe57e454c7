// A proactor made of threads: one of them blocks in each operation, and queues its completion.
#pragma once

#include <unordered_map>

#include <weft/driver.hpp>
#include <weft/operation.hpp>
#include <weft/sync.hpp>
#include <weft/thread_pool.hpp>

namespace weft {

// Only the loop's thread calls it.
class CompletionPool {
public:
    struct Completion {
        Operation* operation;
        long result;
    };

    // `driver` is notified of each completion.
    CompletionPool(Driver& driver, std::size_t most_threads)
        : driver_(driver), threads_(most_threads) {}

    void start(Operation& operation);
    // A call on a file cannot be stopped once a thread has made it.
    void stop(Operation& operation);
    std::vector<Completion> take_completions();

private:
    // How the loop tells a thread to give up.
    struct Recall {
        Flag asked;
        Fd bell;
    };

    static long carry_out(const Operation& operation, const Recall& recall);
    void complete(Operation& operation, long result);

    Driver& driver_;
    std::unordered_map<Operation*, Recall> recalls_;
    std::mutex mutex_;
    std::vector<Completion> completions_;
    ThreadPool threads_;  // last, so that its threads end first
};

}  // namespace weft

// The two drivers that hand operations to threads.
#pragma once

#include <limits>

#include <weft/completion_pool.hpp>
#include <weft/reactor_driver.hpp>

namespace weft {

// Everything goes to the pool. It has no limit: a read that waited for a thread might be waiting
// behind the very reads that only it can answer.
class PoolDriver : public IoDriver {
public:
    void notify() override { sleeper_.notify(); }

private:
    void start(Operation& operation) override { pool_.start(operation); }
    void stop(Operation& operation) override { pool_.stop(operation); }
    void wait_for_completions(Duration limit) override {
        sleeper_.wait(limit);
        for (const auto& [operation, result] : pool_.take_completions()) finish(*operation, result);
    }

    SleepDriver sleeper_;
    CompletionPool pool_{*this, std::numeric_limits<std::size_t>::max()};
};

// epoll for sockets and the pool for files, as in Node and Tokio.
class HybridDriver : public ReactorDriver {
public:
    bool attempt(Operation& operation) override {
        return !operation.is_for_file() && ReactorDriver::attempt(operation);
    }

private:
    void start(Operation& operation) override {
        operation.is_for_file() ? pool_.start(operation) : ReactorDriver::start(operation);
    }
    void stop(Operation& operation) override {
        operation.is_for_file() ? pool_.stop(operation) : ReactorDriver::stop(operation);
    }
    void wait_for_completions(Duration limit) override {
        ReactorDriver::wait_for_completions(limit);
        for (const auto& [operation, result] : pool_.take_completions()) finish(*operation, result);
    }

    CompletionPool pool_{*this, 64};
};

}  // namespace weft

// Inside namespace weft, the name `std` finds weft::std first. So this header swaps the runtime's
// atomics, mutexes and threads for the model checker's, without touching its source.
#pragma once

#include <fmt/format.h>
#include <sys/single_threaded.h>

#include <chrono>
#include <condition_variable>
#include <latch>
#include <mutex>
#include <thread>

#include "checker.hpp"

#define __libc_single_threaded ::model::single_threaded

namespace weft::std {

using namespace ::std;
using model::Where;

template <class T>
class atomic {
public:
    constexpr atomic(T value = {}) {
        if (!is_constant_evaluated()) cell_.start_at(to_word(value));
    }

    T load(memory_order order = memory_order_seq_cst, Where where = Where::current()) const {
        return from_word(cell_.load(order, where));
    }
    void store(T value, memory_order order = memory_order_seq_cst, Where where = Where::current()) {
        cell_.store(to_word(value), order, where);
    }
    T exchange(T value, memory_order order = memory_order_seq_cst, Where where = Where::current()) {
        return from_word(cell_.exchange(to_word(value), order, where));
    }
    T fetch_add(T value, memory_order order = memory_order_seq_cst,
                Where where = Where::current()) {
        return from_word(cell_.fetch_add(to_word(value), order, where));
    }
    T operator++(int) { return fetch_add(1); }  // it cannot be told where it was called

    bool compare_exchange_strong(T& expected, T value, memory_order order = memory_order_seq_cst,
                                 Where where = Where::current()) {
        return compare_exchange(expected, value, /*weak=*/false, order, where);
    }
    // The order on failure must be the one that follows from the order on success.
    bool compare_exchange_weak(T& expected, T value, memory_order order, memory_order on_failure,
                               Where where = Where::current()) {
        model::expect(order == memory_order_release && on_failure == memory_order_relaxed, where);
        return compare_exchange(expected, value, /*weak=*/true, order, where);
    }

private:
    // C casts, since T may be a pointer or a number.
    static model::Word to_word(T value) { return (model::Word)value; }
    static T from_word(model::Word word) { return (T)word; }

    bool compare_exchange(T& expected, T value, bool weak, memory_order order, Where where) {
        model::Word seen = to_word(expected);
        const bool swapped = cell_.compare_exchange(seen, to_word(value), weak, order, where);
        expected = from_word(seen);
        return swapped;
    }

    model::Atomic cell_;
};

using mutex = model::Mutex;
using jthread = model::Thread;

class condition_variable : public model::Condition {
public:
    template <class Ready>
    void wait(unique_lock<mutex>& guard, Ready ready) {
        while (!ready()) Condition::wait(*guard.mutex(), /*timed=*/false);
    }
    template <class Ready>
    void wait_for(unique_lock<mutex>& guard, chrono::nanoseconds /*limit*/, Ready ready) {
        if (!ready()) Condition::wait(*guard.mutex(), /*timed=*/true);
    }
};

class latch {
public:
    explicit latch(int count) : count_(count) {}
    void count_down() {
        const lock_guard guard(mutex_);
        --count_;
        changed_.notify_all();
    }
    void wait() {
        unique_lock guard(mutex_);
        changed_.wait(guard, [this] { return count_ == 0; });
    }

private:
    mutex mutex_;
    condition_variable changed_;
    int count_;
};

namespace this_thread {
inline void sleep_for(chrono::nanoseconds /*length*/) {
    model::yield();
}
}  // namespace this_thread

}  // namespace weft::std

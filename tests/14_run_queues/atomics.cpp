#include <functional>

#include <high_water.hpp>
#include <slot.hpp>
#include <spin_lock.hpp>
#include <support/catch.hpp>
#include <support/workers.hpp>
#include <weft/shared_queue.hpp>

using namespace weft;
using namespace weft::test;

namespace {

// What "another thread" does straight after the next operation on an Interrupted.
std::function<void()> rival;

// Stands in for std::atomic<T>, so that the worst timing happens on every run.
template <class T>
class Interrupted {
public:
    explicit Interrupted(T value) : value_(value) {}

    T load(auto... /*order*/) const { return then_rival(value_); }
    T exchange(T value, auto... /*order*/) { return then_rival(std::exchange(value_, value)); }
    void store(T value, auto... /*order*/) { exchange(value); }
    bool compare_exchange_strong(T& expected, T value, auto... /*orders*/) {
        const bool same = value_ == std::exchange(expected, value_);
        if (same) value_ = value;
        return then_rival(same);
    }
    bool compare_exchange_weak(T& expected, T value, auto... /*orders*/) {
        return compare_exchange_strong(expected, value);
    }
    operator T() const { return load(); }
    void operator=(T value) { store(value); }

private:
    static auto then_rival(auto result) {
        if (const auto act = std::exchange(rival, {})) act();
        return result;
    }

    T value_;
};

[[maybe_unused]] int highest_of(int ours, int theirs) {
    Interrupted<int> highest(0);
    rival = [&] { raise_to(highest, theirs); };
    raise_to(highest, ours);
    return highest.load();
}

}  // namespace

TEST_CASE("raise_to raises, and never lowers", "[14.1]") {
    std::atomic<int> highest = 0;
    raise_to(highest, 5);
    raise_to(highest, 3);
    CHECK(highest.load() == 5);
}

TEST_CASE("raise_to keeps a higher value that arrives after its first step", "[14.1]") {
    CHECK(highest_of(5, 9) == 9);
}

TEST_CASE("raise_to replaces a lower value that arrives after its first step", "[14.1]") {
    CHECK(highest_of(5, 2) == 5);
}

TEST_CASE("a slot is empty until it is filled", "[14.2]") {
    Slot slot;
    CHECK_FALSE(slot.get().has_value());
    slot.put(0);
    CHECK(slot.get().value_or(-1) == 0);
}

TEST_CASE("a slot carries its value to another thread", "[14.2]") {
    Slot slot;
    one_then_the_other([&] { slot.put(42); }, [&] { CHECK(slot.get().value_or(-1) == 42); });
}

TEST_CASE("a spin lock is refused while it is held", "[14.3]") {
    SpinLock<> lock;
    CHECK(lock.try_lock());
    CHECK_FALSE(lock.try_lock());
    lock.unlock();
    CHECK(lock.try_lock());
}

TEST_CASE("only one of two rivals gets a spin lock", "[14.3]") {
    SpinLock<Interrupted<bool>> lock;
    bool theirs = false;
    rival = [&] { theirs = lock.try_lock(); };
    const bool ours = lock.try_lock();
    CHECK(ours != theirs);
}

TEST_CASE("the holder of a spin lock sees what the last holder wrote", "[14.3]") {
    SpinLock<> lock;
    long total = 0;
    const auto add = [&] {
        const std::lock_guard guard(lock);
        ++total;
    };
    one_then_the_other(add, add);
    CHECK(total == 2);
}

TEST_CASE("a Lock, a Count and a Flag hold up among four threads") {
    Lock lock;
    long guarded = 0;
    Count count;
    Flag flag;
    Count firsts;
    const auto use_all = [&] {
        if (flag.claim()) firsts.add(1);
        for (int i = 0; i < 10'000; ++i) {
            count.add(1);
            const std::lock_guard guard(lock);
            ++guarded;
        }
    };
    std::vector<std::jthread> threads;
    for (int i = 0; i < 4; ++i) threads.emplace_back(use_all);
    threads.clear();
    CHECK(guarded == 40'000);
    CHECK(count.value() == 40'000);
    CHECK(firsts.value() == 1);
}

TEST_CASE("a shared queue is first in, first out", "[14.4]") {
    SharedQueue queue;
    Numbered first(1);
    Numbered second(2);
    CHECK(queue.empty());
    queue.push(first);
    queue.push(second);
    CHECK(number_of(queue.pop()) == 1);
    CHECK(number_of(queue.pop()) == 2);
    CHECK(queue.pop() == nullptr);
}

TEST_CASE("a shared queue can be looked at and popped from another thread", "[14.4]") {
    SharedQueue queue;
    Numbered job(7);
    const auto push = [&] { queue.push(job); };
    one_then_the_other(push, [&] { CHECK_FALSE(queue.empty()); });
    queue.pop();
    one_then_the_other(push, [&] { CHECK(number_of(queue.pop()) == 7); });
}

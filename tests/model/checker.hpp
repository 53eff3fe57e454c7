// The model checker, as the checks and the runtime see it. Only relacy.cpp includes Relacy itself.
//
// It runs a check many times. Each time it picks another order for the threads' steps, and lets
// each atomic load give any of the recent values that C++ allows. A check fails on a data race, a
// deadlock, a use of freed memory, a leak or a false `expect`.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <source_location>
#include <string>
#include <vector>

namespace model {

using Where = std::source_location;
using Word = std::uint64_t;

struct Check {
    const char* name;
    void (*body)();
};
std::vector<Check> checks_of_structures();
std::vector<Check> checks_of_programs();

// Returns the checker's account of the first schedule that fails, or nothing.
std::string explore(const Check& check, int schedules);

void expect(bool holds, Where where = Where::current());

// An atomic operation in the source. The checker can run one with a weaker order than it names.
struct Site {
    Where where;
    const char* operation = nullptr;
    std::memory_order order{};
};
std::vector<Site> sites_seen();
void weaken(const Site& site, std::memory_order to);

// What the checker's threads must each have their own of, though they share one real thread.
class OwnThreadLocals {
public:
    OwnThreadLocals();   // puts this thread's away
    ~OwnThreadLocals();  // and brings them back
    static void reset();

private:
    void* saved_[8];
};

// True until a check starts a thread, as the C library's flag of this kind is.
inline char single_threaded = 1;

// Owns one of Relacy's objects. One that is made at compile time stays empty.
template <class Object>
class Handle {
public:
    constexpr Handle() {
        if (!std::is_constant_evaluated()) make();
    }
    Handle(const Handle&) = delete;
    constexpr ~Handle() {
        if (object_ != nullptr) drop();
    }

protected:
    Object& object(Where where) const;

private:
    void make();
    void drop();

    Object* object_ = nullptr;
};

struct AtomicObject;
class Atomic : Handle<AtomicObject> {
public:
    void start_at(Word value);
    Word load(std::memory_order order, Where where) const;
    void store(Word value, std::memory_order order, Where where);
    Word exchange(Word value, std::memory_order order, Where where);
    Word fetch_add(Word value, std::memory_order order, Where where);
    bool compare_exchange(Word& expected, Word value, bool weak, std::memory_order order,
                          Where where);
};

// A plain int, on which the checker sees any data race.
struct PlainObject;
class Plain : Handle<PlainObject> {
public:
    Plain() { set(0); }
    int get(Where where = Where::current()) const;
    void set(int value, Where where = Where::current());
    void add(int change, Where where = Where::current()) { set(get(where) + change, where); }
};

struct MutexObject;
class Mutex : Handle<MutexObject> {
public:
    void lock();
    void unlock();

private:
    friend class Condition;
};

struct ConditionObject;
class Condition : Handle<ConditionObject> {
public:
    // A timed wait may end at any moment.
    void wait(Mutex& mutex, bool timed);
    void notify_all();
    void notify_one();
};

// It is joined as it goes. A check may have two at a time.
struct ThreadObject;
class Thread {
public:
    explicit Thread(std::function<void()> body);
    Thread(Thread&& other) noexcept : object_(other.object_) { other.object_ = nullptr; }
    ~Thread();

private:
    ThreadObject* object_;
};

void yield();

}  // namespace model

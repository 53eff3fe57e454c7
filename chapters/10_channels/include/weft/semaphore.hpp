// A fixed number of permits, granted in the order in which they were asked for.
//
// A returned permit goes straight to the first waiter, and never back on the shelf where a
// newcomer could take it. A waiter that was granted one gets it even if it is then cancelled, and
// passes it on as it unwinds, so none is lost.
#pragma once

#include <weft/task_record.hpp>

namespace weft {

class Semaphore;

// Gives itself back when it goes.
class [[nodiscard("a permit is given back as soon as it is dropped")]] Permit {
public:
    Permit() = default;
    Permit(Semaphore& semaphore, std::size_t count) : semaphore_(&semaphore), count_(count) {}
    Permit(Permit&& other) noexcept
        : semaphore_(std::exchange(other.semaphore_, nullptr)), count_(other.count_) {}
    Permit& operator=(Permit other) noexcept {
        std::swap(semaphore_, other.semaphore_);
        std::swap(count_, other.count_);
        return *this;
    }
    ~Permit() { release(); }

    void release() noexcept;
    explicit operator bool() const { return semaphore_ != nullptr; }

private:
    Semaphore* semaphore_ = nullptr;
    std::size_t count_ = 0;
};

// It must outlive its permits and its waiters.
class Semaphore {
public:
    class [[nodiscard("this does nothing until it is awaited")]] Acquire : public Wait,
                                                                           public Link<Acquire> {
    public:
        Acquire(Semaphore& semaphore, std::size_t count) : semaphore_(semaphore), count_(count) {}

        bool await_ready();
        Permit await_resume();
        [[nodiscard]] std::string name() const override { return semaphore_.wait_name_; }

    private:
        friend class Semaphore;
        bool enlist() noexcept override;
        bool abort() noexcept override;

        Semaphore& semaphore_;
        std::size_t count_;
        bool granted_ = false;
    };

    explicit Semaphore(std::size_t permits, const char* wait_name = "acquire")
        : total_(permits), wait_name_(wait_name), available_(permits) {}

    Acquire acquire(std::size_t count = 1);
    // An empty permit, if it would have had to wait.
    Permit try_acquire(std::size_t count = 1);
    [[nodiscard]] std::size_t available();

private:
    friend class Permit;
    bool take(std::size_t count);
    void give_back(std::size_t count);
    void grant_and_unlock(std::unique_lock<Lock>& guard);

    const std::size_t total_;
    const char* wait_name_;
    Lock lock_;  // guards all that follows
    std::size_t available_;
    List<Acquire> waiters_;
};

// A lock that may be held across a co_await: auto guard = co_await mutex.lock();
class Mutex {
public:
    Semaphore::Acquire lock() { return semaphore_.acquire(); }
    Permit try_lock() { return semaphore_.try_acquire(); }

private:
    Semaphore semaphore_{1, "lock"};
};

}  // namespace weft

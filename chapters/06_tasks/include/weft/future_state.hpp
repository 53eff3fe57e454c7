// What a promise, its futures and their waiters share, apart from the result.
#pragma once

#include <cstdint>
#include <mutex>

#include <weft/list.hpp>
#include <weft/loop.hpp>
#include <weft/pool.hpp>
#include <weft/thread_future.hpp>

namespace weft {

class FutureState;

// Something that wants to hear when a future is done.
class Listener : public Link<Listener> {
public:
    virtual ~Listener() = default;

    // Called once, by whoever finished the future. It may queue a job, but not run one.
    virtual void on_done(FutureState& future) noexcept = 0;
};

// It is a Job only so that a task, which is both, need not carry two table pointers.
class FutureState : public Job, public Pooled {
public:
    enum class Ending : std::uint8_t { value, error, cancelled, broken };

    [[nodiscard]] bool done() const { return done_.is_set(); }
    [[nodiscard]] bool ended_in(Ending ending) const { return done() && ending_ == ending; }
    [[nodiscard]] Loop& loop() const { return *loop_; }

    [[nodiscard]] virtual std::exception_ptr error() const = 0;
    virtual void* outcome_address() = 0;  // of an Outcome<T>, for the Future<T> that knows T
    virtual bool cancel() = 0;
    // What to call it in a report.
    [[nodiscard]] virtual std::string name() const { return "a future"; }

    // False if it is done already.
    bool add_listener(Listener& listener);
    // False if it is too late: on_done has been called, or is about to be.
    bool remove_listener(Listener& listener);
    bool remove_callback(CallbackId id);

    // Whoever is given the result says so, or an error would be reported as unheard.
    void mark_heard() { heard_.set(); }
    [[nodiscard]] bool claim_value() { return heard_.claim(); }

    void add_owner() { owners_.add(1); }
    void drop_owner() noexcept {
        // Nobody can add an owner without being one, so a sole owner need not count down.
        if (owners_.value() == 1 || owners_.add(-1) == 0) destroy();
    }

    // Unless it is done already: calls `store`, marks it done and tells the listeners.
    template <class Store>
    bool finish(Ending ending, Store store) {
        std::unique_lock guard(lock_);
        if (done()) return false;
        store();
        ending_ = ending;
        done_.set();
        List<Listener> listeners = std::move(listeners_);
        guard.unlock();
        while (Listener* listener = listeners.pop_front()) listener->on_done(*this);
        return true;
    }

    static Ending ending_for(const std::exception_ptr& error) {
        return is_cancellation(error) ? Ending::cancelled : Ending::error;
    }

protected:
    FutureState(Loop& loop, int owners) : loop_(&loop), owners_(owners) {}

private:
    void run() noexcept override {}
    void destroy() noexcept;

    Loop* loop_;
    List<Listener> listeners_;
    Count owners_;
    Lock lock_;  // guards listeners_, and the step from pending to done
    Flag done_;
    Flag heard_;
    Ending ending_ = Ending::value;
};

// Shares in the ownership of a state, as a std::shared_ptr would, in half the bytes.
class Shared {
public:
    Shared() = default;
    // Takes over a share that has been counted already.
    explicit Shared(FutureState* state) : state_(state) {}
    static Shared of(FutureState& state) {
        state.add_owner();
        return Shared(&state);
    }

    Shared(const Shared& other) : state_(other.state_) {
        if (state_ != nullptr) state_->add_owner();
    }
    Shared(Shared&& other) noexcept : state_(std::exchange(other.state_, nullptr)) {}
    Shared& operator=(Shared other) noexcept {
        std::swap(state_, other.state_);
        return *this;
    }
    ~Shared() {
        if (state_ != nullptr) state_->drop_owner();
    }

    [[nodiscard]] FutureState* get() const { return state_; }
    FutureState* operator->() const { return state_; }

private:
    FutureState* state_ = nullptr;
};

// Queues `callback` on this thread's loop once the future is done.
CallbackId add_done_callback(FutureState& future, std::function<void()> callback,
                             std::source_location where);

}  // namespace weft

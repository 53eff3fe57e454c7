// One task waits until another sends. For one loop, and one waiter at a time.
#pragma once

#include <weft/todo.hpp>

#include <utility>

#include <weft/task_record.hpp>

class Signal {
public:
    class Waiter : public weft::Wait {
    public:
        explicit Waiter(Signal& signal) : signal_(signal) {}
        [[nodiscard]] std::string name() const override { return "a signal"; }

    private:
        bool enlist() noexcept override {
            if (std::exchange(signal_.kept_, false)) return false;
            signal_.waiter_ = this;
            return true;
        }
        bool abort() noexcept override {
            // exercise 07.2
            // Abort a wait (use)
            //
            // The waiting task has been cancelled, and the runtime asks this wait to undo its
            // `enlist`.
            //
            // Return true to promise that nothing will wake the task or touch this wait again; the
            // runtime then wakes it with `Cancelled`. Return false if it is too late, because
            // `send` has woken it already. Read `enlist` and `send` to see how you can tell.
            //
            //     ./weft check 07.2      ./weft hint 07.2
            weft::todo();
            // exercise end
        }

        Signal& signal_;
    };

    Waiter wait() { return Waiter(*this); }

    // Wakes the waiter. If there is none, the signal is kept for the next.
    void send() {
        Waiter* waiter = std::exchange(waiter_, nullptr);
        kept_ = waiter == nullptr;
        if (waiter != nullptr) waiter->wake();
    }

    [[nodiscard]] bool has_waiter() const { return waiter_ != nullptr; }

private:
    Waiter* waiter_ = nullptr;
    bool kept_ = false;
};

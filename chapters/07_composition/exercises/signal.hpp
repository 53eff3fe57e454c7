// One task waits until another sends. For one loop, and one waiter at a time.
#pragma once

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
            if (signal_.waiter_ != this) return false;
            signal_.waiter_ = nullptr;
            return true;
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

// The two simplest waits: for a time, and for a turn.
#pragma once

#include <weft/task_record.hpp>

namespace weft {

class [[nodiscard("sleep does nothing until it is awaited")]] Sleep : public Wait, private Timer {
public:
    explicit Sleep(Delay delay) : delay_(delay) {}
    [[nodiscard]] std::string name() const override;

private:
    bool enlist() noexcept override;
    bool abort() noexcept override;
    void expire() noexcept override;

    Delay delay_;
    Loop* loop_ = nullptr;  // the one that holds the timer
};

class [[nodiscard("yield does nothing until it is awaited")]] Yield : public Wait {
public:
    bool await_ready() { return go_to_back(); }
    void await_resume() const { throw_if_cancelled(); }
    [[nodiscard]] std::string name() const override { return "yield"; }

private:
    bool enlist() noexcept override { return false; }
    bool abort() noexcept override { return false; }
};

// Suspends this task, and only this task, for at least `delay`.
inline Sleep sleep(Delay delay) {
    return Sleep(delay);
}

// Lets every task that is ready run first.
inline Yield yield() {
    return {};
}

}  // namespace weft

// A stackful coroutine, for comparison: a function with a stack of its own, and no thread.
#pragma once

#include <sys/mman.h>
#include <ucontext.h>

#include <cstddef>
#include <new>

class Fiber {
public:
    static constexpr std::size_t stack_size = std::size_t{256} << 10;

    explicit Fiber(void (*body)())
        : stack_(mmap(nullptr, stack_size, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0)) {
        if (stack_ == MAP_FAILED) throw std::bad_alloc();
        madvise(stack_, stack_size, MADV_NOHUGEPAGE);  // only the pages that it touches get RAM
        getcontext(&inside_);
        inside_.uc_stack = {.ss_sp = stack_, .ss_size = stack_size};
        inside_.uc_link = &outside_;  // where to go when the body returns
        makecontext(&inside_, body, 0);
    }
    Fiber(const Fiber&) = delete;
    Fiber& operator=(const Fiber&) = delete;
    // The locals of a body that is still paused are not destroyed.
    ~Fiber() { munmap(stack_, stack_size); }

    // swapcontext saves the registers, the stack pointer among them, and loads another set.
    void resume() {
        running_ = this;
        swapcontext(&outside_, &inside_);
    }
    static void pause() { swapcontext(&running_->inside_, &running_->outside_); }

private:
    static inline Fiber* running_ = nullptr;

    void* stack_;
    ucontext_t inside_{};
    ucontext_t outside_{};
};

#include <weft/descriptor.hpp>

#include <cerrno>

#include <weft/io_wait.hpp>

namespace weft {

struct Descriptor::State {
    State(int number, Kernel& owner) : fd(number), kernel(owner) {}

    const int fd;
    Kernel& kernel;
    Lock lock;
    int users = 0;
    Flag closed;
};

// Keeps the number from being given back.
class Descriptor::Use {
public:
    explicit Use(State& state) : state_(state) {
        const std::lock_guard guard(state_.lock);
        if (state_.closed.is_set()) throw_closed();
        ++state_.users;
    }
    Use(const Use&) = delete;
    ~Use() {
        std::unique_lock guard(state_.lock);
        const bool last = --state_.users == 0 && state_.closed.is_set();
        guard.unlock();
        if (last) state_.kernel.close(state_.fd);
    }

    [[noreturn]] static void throw_closed() {
        throw_system_error(EBADF, "the socket or file was closed");
    }

private:
    State& state_;
};

Descriptor::Descriptor(int fd, Kernel& kernel) : state_(std::make_shared<State>(fd, kernel)) {}

void Descriptor::close() noexcept {
    if (!state_) return;
    std::unique_lock guard(state_->lock);
    if (!state_->closed.claim()) return;
    if (state_->users > 0) return state_->kernel.shut_down(state_->fd, SHUT_RDWR);
    guard.unlock();
    state_->kernel.close(state_->fd);
}

Coro<std::size_t> Descriptor::once(std::shared_ptr<State> state, Request request,
                                   std::source_location where) {
    const Use use(*state);
    request.fd = state->fd;
    const long result = co_await IoWait(request, where);
    if (result <= 0 && state->closed.is_set() && !request.is_for_file()) {
        throw_if_cancelled();  // its owner may have been cancelled a moment before this task was
        Use::throw_closed();
    }
    if (result < 0) throw_system_error(static_cast<int>(-result), request.kind_name());
    co_return result;
}

Coro<> Descriptor::until_all_gone(std::shared_ptr<State> state, Request request,
                                  std::source_location where) {
    while (request.size > 0) {
        const std::size_t count = co_await once(state, request, where);
        request.data = static_cast<const char*>(request.data) + count;
        request.size -= count;
        if (request.offset >= 0) request.offset += static_cast<std::int64_t>(count);
    }
}

Coro<std::size_t> Descriptor::operate(Request request, std::source_location where) const {
    return once(state(), request, where);
}

Coro<> Descriptor::operate_on_all(Request request, std::source_location where) const {
    return until_all_gone(state(), request, where);
}

const std::shared_ptr<Descriptor::State>& Descriptor::state() const {
    if (!state_) throw Misuse("this socket or file is empty: it was moved from, or never opened");
    return state_;
}

int Descriptor::fd() const {
    if (state()->closed.is_set()) Use::throw_closed();
    return state_->fd;
}

Kernel& Descriptor::kernel() const {
    return state()->kernel;
}

}  // namespace weft

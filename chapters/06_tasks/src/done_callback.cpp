// A function that is queued when a future is done.
#include <weft/callback.hpp>
#include <weft/future_state.hpp>
#include <weft/runtime.hpp>

namespace weft {
namespace {

constinit std::uint64_t callbacks_added = 0;
constinit Lock callbacks_added_lock;

CallbackId new_callback_id() {
    const std::lock_guard guard(callbacks_added_lock);
    return CallbackId{++callbacks_added};
}

struct DoneCallback final : Listener {
    DoneCallback(std::function<void()> function, std::source_location from)
        : callback(std::move(function)), where(from) {}

    void on_done(FutureState& /*future*/) noexcept override {
        deliver();
        delete this;
    }

    void deliver() {
        const std::lock_guard guard(gate->mutex);
        if (gate->runtime == nullptr) return;  // the promise has outlived the run
        // exercise 06.6
        call_soon(loop, std::move(callback), where);
        // exercise end
    }

    Loop& loop = Loop::current("add_done_callback");
    std::shared_ptr<Gate> gate = loop.runtime().gate();
    CallbackId id = new_callback_id();
    std::function<void()> callback;
    std::source_location where;
};

}  // namespace

CallbackId add_done_callback(FutureState& future, std::function<void()> callback,
                             std::source_location where) {
    auto* listener = new DoneCallback(std::move(callback), where);
    const CallbackId id = listener->id;
    if (!future.add_listener(*listener)) listener->on_done(future);
    return id;
}

bool FutureState::remove_callback(CallbackId id) {
    std::unique_ptr<DoneCallback> removed;  // freed after the unlock: it may own this future
    const std::lock_guard guard(lock_);
    for (Listener* each = listeners_.first(); each != nullptr; each = listeners_.after(*each)) {
        auto* callback = dynamic_cast<DoneCallback*>(each);
        if (callback == nullptr || callback->id != id) continue;
        listeners_.remove(*callback);
        removed.reset(callback);
        return true;
    }
    return false;
}

}  // namespace weft

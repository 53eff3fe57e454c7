// What another thread holds in order to send work to a runtime. While one exists, the runtime
// knows that work may still come, and waits for it. It is safe to use after the runtime has gone.
#pragma once

#include <weft/callback.hpp>
#include <weft/runtime.hpp>

namespace weft {

class Remote {
public:
    explicit Remote(Runtime& runtime) : Remote(runtime.gate()) {}
    Remote(const Remote& other) : Remote(other.gate_) {}
    Remote& operator=(const Remote&) = delete;
    ~Remote() {
        if (gate_->remotes.add(-1) > 0) return;
        const std::lock_guard guard(gate_->mutex);
        if (gate_->runtime != nullptr) gate_->runtime->loop().mailbox().nudge();
    }

    // Queues `function()` on the runtime. If the run is over, or ends first, it is dropped
    // uncalled.
    template <class Function>
    bool post(Function function,
              std::source_location where = std::source_location::current()) const {
        Job& job = make_callback(std::move(function), where);
        std::unique_lock guard(gate_->mutex);
        const bool open = gate_->runtime != nullptr;
        if (open) gate_->runtime->post(job);
        guard.unlock();  // the function may own a Remote
        if (!open) job.discard();
        return open;
    }

private:
    explicit Remote(std::shared_ptr<Gate> gate) : gate_(std::move(gate)) { gate_->remotes.add(1); }

    std::shared_ptr<Gate> gate_;
};

}  // namespace weft

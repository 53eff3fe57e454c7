#include <weft/future_state.hpp>

#include <weft/runtime.hpp>

namespace weft {

bool FutureState::add_listener(Listener& listener) {
    const std::lock_guard guard(lock_);
    if (done()) return false;
    listeners_.push_back(listener);
    return true;
}

bool FutureState::remove_listener(Listener& listener) {
    const std::lock_guard guard(lock_);
    if (done()) return false;
    listeners_.remove(listener);
    return true;
}

// With its last owner gone, nobody can ever await it: now is the time to report an error.
void FutureState::destroy() noexcept {
    if (ended_in(Ending::error) && !heard_.is_set()) {
        if (this_loop != nullptr) {
            this_loop->runtime().report(error(), name());
        } else {
            print_unheard(error(), name());
        }
    }
    delete this;
}

}  // namespace weft

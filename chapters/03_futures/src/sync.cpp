#include <weft/sync.hpp>

#include <thread>

namespace weft {

// The holder will usually be done in a moment, so spin first. If it is not, it has probably lost
// its core, and sleeping gives it one. Nobody has to wake a sleeper, so unlock is a plain store.
void Lock::wait_and_lock() {
    constexpr int spins = 2000;
    while (true) {
        for (int spin = 0; spin < spins; ++spin) {
            // Relaxed: only a hint that try_lock, which does the acquiring, is worth calling.
            if (!held_.load(std::memory_order_relaxed) && try_lock()) return;
        }
        std::this_thread::sleep_for(std::chrono::microseconds{1});
    }
}

}  // namespace weft

#include <weft/sleep.hpp>

#include <fmt/format.h>

namespace weft {

bool Sleep::enlist() noexcept {
    loop_ = this_loop;
    // exercise 06.2 enlist
    loop_->set_timer(*this, delay_);
    return true;
    // exercise end
}

void Sleep::expire() noexcept {
    // exercise 06.2 expire
    wake();
    // exercise end
}

bool Sleep::abort() noexcept {
    return loop_->timers().cancel(*this);
}

std::string Sleep::name() const {
    const double seconds = std::chrono::duration<double>(delay_.length()).count();
    if (delay_.length() == never) return "sleep(for ever)";
    return seconds < 1 ? fmt::format("sleep({:g}ms)", seconds * 1000)
                       : fmt::format("sleep({:g}s)", seconds);
}

}  // namespace weft

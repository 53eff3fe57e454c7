#include <weft/allowance.hpp>

#include <algorithm>

namespace weft {

Duration Allowance::left(const info::Progress& progress, Time now) {
    // exercise 12.5
    const bool moved_on = progress.phase != last_.phase || progress.requests != last_.requests;
    if (moved_on) {
        deadline_ = now + limit_for(progress);
    } else if (progress.phase == info::Phase::body) {
        const auto fresh = static_cast<std::int64_t>(progress.body_bytes - last_.body_bytes);
        deadline_ = std::min(deadline_ + fresh * limits_.per_byte, now + limits_.timeout);
    }
    last_ = progress;
    return deadline_ - now;
    // exercise end
}

Duration Allowance::limit_for(const info::Progress& progress) const {
    if (progress.phase == info::Phase::draining) return limits_.drain;
    if (progress.phase == info::Phase::idle && progress.requests > 0) return limits_.idle;
    return limits_.timeout;
}

}  // namespace weft

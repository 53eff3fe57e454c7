#include <weft/allowance.hpp>

#include <algorithm>

namespace weft {

Duration Allowance::left(const info::Progress& progress, Time now) {
    // exercise 12.5
    // The client that never finishes (debug)
    //
    // This server has a time-out of 30 s, and yet some clients have held their connections for
    // days, with one request. `left` is called before each read, and says how long that read may
    // take. Mend it.
    //
    // A head gets `limit_for(progress)` in all. So does each other phase of each request, except
    // that every new byte of a body earns `limits_.per_byte` more, up to `limits_.timeout` from
    // now. `last_` is the progress at the previous call.
    //
    //     ./weft check 12.5      ./weft hint 12.5
    deadline_ = now + limit_for(progress);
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

// How long a client may keep the server waiting.
#pragma once

#include <weft/clock.hpp>
#include <weft/info/session.hpp>

namespace weft {

struct ServerLimits {
    Duration timeout = std::chrono::seconds{30};       // for silence, and for a whole head
    Duration idle = std::chrono::seconds{60};          // between two requests
    Duration per_byte = std::chrono::milliseconds{1};  // what each byte of a body earns
    Duration drain = std::chrono::seconds{2};   // for the client to close, after the last reply
    std::size_t room = 4 * info::largest_body;  // for all large bodies together
};

class Allowance {
public:
    explicit Allowance(const ServerLimits& limits) : limits_(limits) {}

    // Call it before each read: how long that read may take. Zero or less means that time is up.
    Duration left(const info::Progress& progress, Time now);
    // The server has kept the client waiting, so the client's time starts afresh.
    void restart() { last_.phase = info::Phase::over; }

private:
    [[nodiscard]] Duration limit_for(const info::Progress& progress) const;

    const ServerLimits& limits_;
    info::Progress last_{.phase = info::Phase::over};  // at the last call
    Time deadline_{};
};

}  // namespace weft

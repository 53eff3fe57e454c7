// The `event-loop` stage's I/O, which is here only to be compared with the reactor's.
#pragma once

#include <weft/reactor_driver.hpp>

namespace weft {

// What chapter 06's loop would do with chapter 01's sockets: it waits inside the call, and the
// whole loop waits with it. Only accept, or a call that another thread interrupts, goes to the
// reactor.
class BlockingDriver : public ReactorDriver {
public:
    bool attempt(Operation& operation) override;
};

}  // namespace weft

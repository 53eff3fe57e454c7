#include <weft/blocking_driver.hpp>

#include <cerrno>

#include <weft/loop.hpp>

namespace weft {

bool BlockingDriver::attempt(Operation& operation) {
    if (ReactorDriver::attempt(operation)) return true;
    if (operation.kind == Request::Kind::accept) return false;

    // It sleeps as an idle loop does, so that mail, such as a request to stop, can interrupt it.
    Mailbox& mailbox = this_loop->mailbox();
    doorbell_.clear();
    if (mailbox.has_mail()) return false;
    while (!mailbox.try_to_sleep()) continue;
    const bool in_time =
        mailbox.has_mail() || traced_as_blocking(operation.kind_name(), [&] {
            return block_until_ready(operation, doorbell_.fd(), operation.patience);
        });
    mailbox.woke_up();
    if (in_time) return ReactorDriver::attempt(operation);
    operation.result = -ETIMEDOUT;
    return true;
}

}  // namespace weft

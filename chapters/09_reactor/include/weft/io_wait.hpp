// The wait under every socket and file call.
#pragma once

#include <weft/io_driver.hpp>
#include <weft/task_record.hpp>

namespace weft {

// Awaiting it gives the system call's result, or minus the error. An operation that succeeded
// gives its result even if the task was cancelled meanwhile.
class IoWait : public Wait, private Operation, private Timer {
public:
    IoWait(const Request& request, std::source_location where) : Wait(where), Operation(request) {}

    bool await_ready();
    long await_resume() const;
    [[nodiscard]] std::string name() const override { return kind_name(); }

private:
    bool enlist() noexcept override;
    bool abort() noexcept override;
    void expire() noexcept override;
    void complete() noexcept override;
    void ask_to_stop();

    Loop* loop_ = nullptr;  // whose driver has the operation
    bool cancelled_ = false;
    bool timed_out_ = false;
};

}  // namespace weft

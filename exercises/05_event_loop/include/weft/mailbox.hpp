// The one way in for other threads: they leave a job here, and wake the loop if it is asleep.
#pragma once

#include <mutex>
#include <utility>
#include <vector>

#include <weft/driver.hpp>
#include <weft/job.hpp>
#include <weft/sync.hpp>

namespace weft {

// A wake-up cannot be lost, because one lock covers both sides: the loop checks for mail and says
// that it is asleep in one step, and a sender leaves mail and checks for sleep in one step.
class Mailbox {
public:
    Mailbox(Clock& clock, Driver& driver) : clock_(clock), driver_(driver) {}

    // For any thread.
    void post(Job& job) {
        const std::lock_guard guard(lock_);
        jobs_.push_back(&job);
        ring();
    }
    // Ends the loop's sleep, or cancels its next one, with no job.
    void nudge() {
        const std::lock_guard guard(lock_);
        ring();
    }
    [[nodiscard]] bool has_mail() {
        const std::lock_guard guard(lock_);
        return !jobs_.empty();
    }

    // For the loop. try_to_sleep refuses if anyone has rung since it was last asleep.
    [[nodiscard]] bool try_to_sleep() {
        const std::lock_guard guard(lock_);
        // exercise 05.7
        // A lost wake-up (debug)
        //
        // About once a day, a job that another thread has posted does not run until the next one is
        // posted. The test makes it happen every time, by posting at the worst moment.
        //
        // The loop calls this function just before it sleeps, and sleeps only if it returns true.
        // Read `ring`, below, to see what a sender does. Find the moment, and mend the function.
        //
        //     ./weft check 05.7      ./weft hint 05.7
        asleep_ = true;
        return true;
        // exercise end
    }
    void woke_up() {
        const std::lock_guard guard(lock_);
        asleep_ = rung_ = false;
    }
    std::vector<Job*> take_all() {
        const std::lock_guard guard(lock_);
        return std::exchange(jobs_, {});
    }

private:
    // Under the lock, since the loop may end and be destroyed as soon as it has the mail.
    void ring() {
        rung_ = true;
        if (std::exchange(asleep_, false)) clock_.interrupt(driver_);
    }

    Clock& clock_;
    Driver& driver_;
    Lock lock_;
    std::vector<Job*> jobs_;
    bool rung_ = false;
    bool asleep_ = false;
};

}  // namespace weft

// Checks of the runtime's lock-free structures, each by itself.

#include <span>

#include <weft/offer_deque.hpp>
#include <weft/steal_queue.hpp>

#include "checker.hpp"

namespace weft {
namespace {

// Its owner writes it and its taker reads it, so a missing order shows as a data race.
struct Parcel final : Job {
    void run() noexcept override { contents.add(1); }
    model::Plain contents;
};

// The owner pushes and takes, in a ring so small that it wraps and grows, beside two thieves.
template <class Owner, class Thief>
void each_job_runs_once(Owner owner, Thief thief) {
    std::array<Parcel, 6> parcels;
    {
        const auto rob = [&] {
            for (int attempt = 0; attempt < 3; ++attempt) thief();
        };
        const std::array thieves{model::Thread(rob), model::Thread(rob)};
        for (const auto& [first, count] : {std::pair{0, 1}, {1, 2}, {3, 3}}) {
            const std::span<Parcel> burst(parcels.data() + first, count);
            owner(burst);
        }
    }
    for (const Parcel& parcel : parcels) model::expect(parcel.contents.get() == 11);
}

void steal_queue() {
    StealQueue queue(2);
    const auto owner = [&](std::span<Parcel> burst) {
        for (Parcel& parcel : burst) {
            parcel.contents.set(10);
            queue.push(parcel);
        }
        while (Job* job = queue.pop()) job->run();
    };
    each_job_runs_once(owner, [&] { queue.steal_half([](Job& job) { job.run(); }); });
}

void offer_deque() {
    OfferDeque deque(2);
    const auto owner = [&](std::span<Parcel> burst) {
        for (Parcel& parcel : burst) {
            parcel.contents.set(10);
            deque.push(parcel);
        }
        for (auto job = burst.rbegin(); job != burst.rend() && deque.take_back(); ++job) job->run();
    };
    each_job_runs_once(owner, [&] {
        if (Job* job = deque.steal()) job->run();
    });
}

// It is first taken while there is one thread, and so without an exchange.
void lock_excludes() {
    Lock lock;
    model::Plain sum;
    const auto add = [&] {
        const std::lock_guard guard(lock);
        sum.add(1);
    };
    {
        std::unique_lock guard(lock);
        const std::array others{model::Thread(add), model::Thread(add)};
        sum.add(1);
        guard.unlock();
        add();
    }
    model::expect(sum.get() == 4);
}

void flag_publishes() {
    Flag flag;
    model::Plain news;
    const model::Thread reader([&] { model::expect(!flag.is_set() || news.get() == 1); });
    news.set(1);
    flag.set();
}

// The loser sees what the winner wrote first.
void flag_is_claimed_once() {
    Flag flag;
    std::array<model::Plain, 2> news;
    std::array<bool, 2> won{};
    const auto claim = [&](int self) {
        news[self].set(1);
        won[self] = flag.claim();
        model::expect(won[self] || news[1 - self].get() == 1);
    };
    {
        const model::Thread rival([&] { claim(1); });
        claim(0);
    }
    model::expect(won[0] != won[1]);
}

// As FutureState::drop_owner uses it.
void last_owner_sees_all() {
    Count owners(3);
    std::array<model::Plain, 3> work;
    const auto drop = [&](int self) {
        work[self].set(1);
        if (owners.value() != 1 && owners.add(-1) != 0) return;
        for (model::Plain& each : work) each.add(1);
    };
    {
        const std::array others{model::Thread([&] { drop(1); }), model::Thread([&] { drop(2); })};
        drop(0);
    }
    for (const model::Plain& each : work) model::expect(each.get() == 2);
}

}  // namespace
}  // namespace weft

std::vector<model::Check> model::checks_of_structures() {
    using namespace weft;
    return {{"a lock lets one thread in at a time", lock_excludes},
            {"a flag publishes what was written before it", flag_publishes},
            {"a flag is claimed once", flag_is_claimed_once},
            {"the last owner sees what the others wrote", last_owner_sees_all},
            {"each job of a steal queue runs once", steal_queue},
            {"each fork on offer runs once", offer_deque}};
}

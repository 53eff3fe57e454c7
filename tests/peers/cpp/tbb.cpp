// The oneTBB peer: fork-join workloads only. ../README.md defines them.
#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <array>
#include <latch>
#include <map>
#include <numeric>
#include <vector>

#include "measure.hpp"

namespace {

u64 spawn_join(u64 size) {
    std::vector<u64> results(size);
    tbb::task_group group;
    for (u64 i = 0; i < size; ++i) group.run([&results, i] { results[i] = i; });
    group.wait();
    return std::reduce(results.begin(), results.end());
}

u64 skynet(u64 first, u64 count) {
    if (count == 1) return first;
    const u64 parts = std::min<u64>(count, 10);
    std::array<u64, 10> results{};
    tbb::task_group group;
    for (u64 j = 0; j < parts; ++j) {
        const u64 begin = count * j / parts, end = count * (j + 1) / parts;
        group.run([=, &result = results[j]] { result = skynet(first + begin, end - begin); });
    }
    group.wait();
    return std::reduce(results.begin(), results.end());
}

u64 fib(u64 n) {
    if (n < 2) return n;
    u64 spawned = 0;
    tbb::task_group group;
    group.run([&spawned, n] { spawned = fib(n - 1); });
    const u64 inlined = fib(n - 2);
    group.wait();
    return spawned + inlined;
}

// TBB starts its threads on demand; this keeps their start-up out of the measurement.
void start_threads(int threads) {
    std::latch all_running(threads);
    tbb::task_group group;
    for (int i = 0; i < threads; ++i) group.run([&] { all_running.arrive_and_wait(); });
    group.wait();
}

}  // namespace

int main(int argc, char** argv) {
    const Arguments args("tbb", argc, argv);
    const std::map<std::string, u64 (*)(u64)> workloads{
        {"spawn_join", spawn_join},
        {"skynet", [](u64 size) { return skynet(0, size); }},
        {"fib", fib},
    };
    if (!workloads.contains(args.workload)) args.usage();

    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, args.threads);
    tbb::task_arena(args.threads).execute([&] {
        start_threads(args.threads);
        const Measurement measurement;
        measurement.report(args, workloads.at(args.workload)(args.size));
    });
}

// Command line, clocks and the JSON line of the C++ peers.
#pragma once

#include <time.h>
#include <unistd.h>

#include <charconv>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>
#include <string_view>

using u64 = std::uint64_t;

struct Arguments {
    Arguments(const char* peer_name, int argc, char** argv) : peer(peer_name) {
        if (argc != 4) usage();
        workload = argv[1];
        threads = positive<int>(argv[2]);
        size = positive<u64>(argv[3]);
    }

    [[noreturn]] void usage() const {
        std::fprintf(stderr, "usage: %s WORKLOAD THREADS SIZE\n", peer);
        std::exit(2);
    }

    const char* peer;
    std::string workload;
    int threads = 0;
    u64 size = 0;

private:
    template <class T>
    T positive(std::string_view text) const {
        T value = 0;
        const char* last = text.data() + text.size();
        if (std::from_chars(text.data(), last, value).ptr != last || value < 1) usage();
        return value;
    }
};

// Measures from its construction to report().
class Measurement {
public:
    void report(const Arguments& args, u64 checksum) const {
        const double ms = clock_ms(CLOCK_MONOTONIC) - wall_;
        const double cpu_ms = clock_ms(CLOCK_PROCESS_CPUTIME_ID) - cpu_;
        std::printf(R"({"peer":"%s","workload":"%s","threads":%d,"size":%)" PRIu64, args.peer,
                    args.workload.c_str(), args.threads, args.size);
        std::printf(R"(,"ms":%.3f,"cpu_ms":%.3f,"checksum":%)" PRIu64, ms, cpu_ms, checksum);
        if (args.workload == "parked") {
            std::printf(R"(,"bytes_per_task":%.1f)",
                        (resident_bytes() - resident_) / double(args.size));
        }
        std::puts("}");
        std::fflush(stdout);
    }

private:
    static double clock_ms(clockid_t clock) {
        timespec time{};
        clock_gettime(clock, &time);
        return double(time.tv_sec) * 1e3 + double(time.tv_nsec) / 1e6;
    }

    static double resident_bytes() {
        long total = 0, resident = 0;
        std::ifstream("/proc/self/statm") >> total >> resident;
        return double(resident * sysconf(_SC_PAGESIZE));
    }

    double resident_ = resident_bytes();
    double cpu_ = clock_ms(CLOCK_PROCESS_CPUTIME_ID);
    double wall_ = clock_ms(CLOCK_MONOTONIC);
};

#include <cstdio>
#include <mutex>

#include <weft/thread_pool.hpp>

int main() {
    std::mutex gate;
    {
        weft::ThreadPool pool(1);
        gate.lock();
        pool.submit([&] {
            const std::lock_guard pass(gate);
            std::puts("A begins");
            pool.submit([] { std::puts("C"); });
            std::puts("A ends");
        });
        pool.submit([] { std::puts("B"); });
        std::puts("submitted");
        gate.unlock();
    }
    std::puts("closed");
}

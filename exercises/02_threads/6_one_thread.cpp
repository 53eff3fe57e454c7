// A pool of one (predict)
//
// Two threads run here, the main one and the pool's, yet the six lines can come in only one order.
// Which?
//
//     ./weft check 02.6      ./weft hint 02.6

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

/* Your prediction: below, write each line that it prints.

*/

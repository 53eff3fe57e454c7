#include <fmt/core.h>

#include <weft/thread_future.hpp>

// Prints one line, such as "a: 5", "a: cancelled" or "a: broken", when the future is done.
void watch(const char* name, const weft::ThreadFuture<int>& future) {
    future.add_done_callback([name](const weft::ThreadFuture<int>& done) {
        try {
            fmt::print("{}: {}\n", name, done.result());
        } catch (const weft::Cancelled&) {
            fmt::print("{}: cancelled\n", name);
        } catch (const weft::BrokenPromise&) {
            fmt::print("{}: broken\n", name);
        }
    });
}

int main() {
    weft::ThreadPromise<int> a;
    weft::ThreadPromise<int> b;
    weft::ThreadPromise<int> c;
    watch("a", a.future());
    watch("b", b.future());

    if (c.start()) fmt::print("c started\n");
    b.future().cancel();
    c.future().cancel();
    b.set_value(2);
    c.set_value(3);
    fmt::print("values set\n");

    watch("c", c.future());
    fmt::print("main ends\n");
}

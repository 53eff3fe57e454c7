// Two calls, two frames (predict)
//
// One coroutine is called twice, and its loop never ends. What does the program print?
//
//     ./weft check 04.1      ./weft hint 04.1

#include <fmt/core.h>

#include <weft/generator.hpp>

weft::Generator<int> count(char name, int n) {
    fmt::print("{} starts\n", name);
    while (true) {
        co_yield n;
        fmt::print("{} goes on\n", name);
        ++n;
    }
}

int main() {
    weft::Generator<int> a = count('a', 1);
    weft::Generator<int> b = count('b', 10);
    fmt::print("called\n");
    fmt::print("{}\n", b.next().value());
    fmt::print("{}\n", a.next().value());
    fmt::print("{}\n", b.next().value());
}

/* Your prediction: below, write each line that it prints.

*/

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

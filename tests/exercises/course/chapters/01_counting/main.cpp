#include <cstdio>

#include <weft/counting.hpp>

int main() {
    std::printf("%d\n", weft::sum_to(100));
}

#include <weft/counting.hpp>

namespace weft {

std::vector<int> count_to(int last) {
    // exercise 01.1
    std::vector<int> numbers;
    for (int number = 1; number <= last; ++number) numbers.push_back(number);
    return numbers;
    // exercise end
}

int sum_to(int last) {
    // exercise 01.2
    int sum = 0;
    for (const int number : count_to(last)) sum += number;
    return sum;
    // exercise end
}

}  // namespace weft

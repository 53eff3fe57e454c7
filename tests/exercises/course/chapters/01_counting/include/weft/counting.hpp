#pragma once

#include <vector>

namespace weft {

// The numbers from 1 to `last`.
std::vector<int> count_to(int last);

int sum_to(int last);

}  // namespace weft

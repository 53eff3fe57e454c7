#pragma once

#include <weft/line.hpp>

// exercise 02.2
inline int last_served(int count) {
    weft::Line line;
    for (const int number : weft::count_to(count)) line.join(number);
    int last = 0;
    while (count-- > 0) last = line.serve();
    return last;
}
// exercise end

#pragma once

#include <weft/counting.hpp>

namespace weft {

// First come, first served.
class Line {
public:
    void join(int number) {
        // exercise 02.1 join
        waiting_.push_back(number);
        // exercise end
    }

    int serve() {
        // exercise 02.1 serve
        const int first = waiting_.front();
        waiting_.erase(waiting_.begin());
        return first;
        // exercise end
    }

private:
    std::vector<int> waiting_;
};

// Who is served first, of the numbers from 1 to `count`.
int first_served(int count);

}  // namespace weft

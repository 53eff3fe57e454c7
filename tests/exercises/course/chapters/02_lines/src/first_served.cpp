#include <weft/line.hpp>

namespace weft {

int first_served(int count) {
    Line line;
    for (const int number : count_to(count)) line.join(number);
    return line.serve();
}

}  // namespace weft

#include <weft/delay.hpp>

#include <algorithm>
#include <climits>

namespace weft {

int whole_milliseconds(Duration limit) {
    if (limit == never) return -1;
    const auto rounded = std::chrono::ceil<std::chrono::milliseconds>(limit).count();
    return static_cast<int>(std::clamp<long>(rounded, 0, INT_MAX));
}

}  // namespace weft

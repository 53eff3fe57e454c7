#include <weft/origin.hpp>

#include <array>
#include <bit>
#include <limits>
#include <map>
#include <mutex>
#include <vector>

namespace weft {
namespace {

// A source_location points to a constant, so two of them can be told apart by their bits.
using Key = std::pair<std::uintptr_t, std::uintptr_t>;

struct Table {
    std::mutex mutex;
    std::vector<Origin> origins{Origin{}};  // the first stands for all that do not fit
    std::map<Key, OriginId> ids;
};

Table& table() {
    static auto* const shared = new Table;  // never destroyed: a static task may report at exit
    return *shared;
}

[[gnu::noinline]] OriginId look_up(Key key, Origin origin) {
    auto& [mutex, origins, ids] = table();
    const std::lock_guard guard(mutex);
    const auto [entry, is_new] = ids.try_emplace(key);
    if (is_new && origins.size() <= std::numeric_limits<std::uint16_t>::max()) {
        entry->second = static_cast<OriginId>(origins.size());
        origins.push_back(origin);
    }
    return entry->second;
}

}  // namespace

// Each thread remembers the origins that it has met lately, so a spawn seldom takes the mutex.
OriginId id_of(Origin origin) {
    static constinit thread_local std::array<std::pair<Key, OriginId>, 61> recent{};
    const Key key{std::bit_cast<std::uintptr_t>(origin.function),
                  std::bit_cast<std::uintptr_t>(origin.spawned_at)};
    auto& slot = recent[(key.first + 2 * key.second) % recent.size()];
    if (slot.first != key) slot = {key, look_up(key, origin)};
    return slot.second;
}

Origin origin_of(OriginId id) {
    const std::lock_guard guard(table().mutex);
    return table().origins[static_cast<std::size_t>(id)];
}

}  // namespace weft

// The ten stages by name, and a runtime for each of the seven that run coroutines.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <weft/runtime.hpp>

namespace weft {

inline constexpr const char* default_stage = "work-stealing";

// In the order of the book.
const std::vector<std::string>& all_stages();
const std::vector<std::string>& coroutine_stages();
bool is_coroutine_stage(std::string_view stage);
bool is_multi_core_stage(std::string_view stage);

struct StageOptions {
    int threads = 2;  // for the multi-core stages
    bool virtual_clock = false;
};

// It throws UringRefused for `proactor-uring` where the system does not allow that.
std::unique_ptr<Runtime> make_runtime(std::string_view stage, StageOptions options = {});

}  // namespace weft

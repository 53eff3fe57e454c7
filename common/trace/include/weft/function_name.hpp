// The name by which a person knows a function.
#pragma once

#include <string>
#include <string_view>

namespace weft {

// "print_hello" for "Coro<void> {anonymous}::print_hello(int)". What is no signature is kept.
std::string function_name(std::string_view name);

}  // namespace weft

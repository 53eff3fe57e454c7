// A scenario whose output says which runtime it ran on.
#pragma once

#include <string_view>

// exercise 08.6
// A fingerprint (use)
//
// Write a scenario that prints different LINES on node, asyncio and tokio: the three outputs must
// differ even when sorted, with the times left out. It must run on all three, so it cannot use
// `cancel`, and it must not be a race. To experiment, put it in a file and run `./weft compare FILE
// --as node,asyncio,tokio`.
//
//     ./weft check 08.6      ./weft hint 08.6
inline constexpr std::string_view fingerprint = R"(
fn main
  print hello
)";
// exercise end

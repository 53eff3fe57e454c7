// A scenario whose output says which runtime it ran on.
#pragma once

#include <string_view>

// exercise 08.6
inline constexpr std::string_view fingerprint = R"(
fn nap
  sleep 300
  print rested
fn work
  n = call nap
  try await n
  print work goes on
fn main
  w = call work
  try timeout 100 w
)";
// exercise end

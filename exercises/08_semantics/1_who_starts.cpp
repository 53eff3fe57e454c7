// Who starts a function (predict)
//
// The scenario runs on node, asyncio and tokio, in that order. Write a line for each: its name,
// then the letters that it prints, as in `node M A B`.
//
//     ./weft check 08.1      ./weft hint 08.1

#include <weft/semantics/each_runtime.hpp>

int main() {
    weft::semantics::print_on_each_runtime(R"(
fn a
  print A
fn b
  print B
fn main
  x = spawn a
  y = call b
  print M
  await y
  await x
)");
}

/* Your prediction: below, write each line that it prints.

*/

// The loser of a race (predict)
//
// `slow` loses the race at 100 ms, and main ends at 200 ms. Write a line for each of node, asyncio
// and tokio: its name, then the words that it prints, as in `node won end`. `finally` prints when
// its function is left.
//
//     ./weft check 08.5      ./weft hint 08.5

#include <weft/semantics/each_runtime.hpp>

int main() {
    weft::semantics::print_on_each_runtime(R"(
fn fast
  sleep 100
fn slow
  finally left
  sleep 300
  print done
fn main
  a = call fast
  b = call slow
  race a b
  print won
  sleep 100
  print end
)");
}

/* Your prediction: below, write each line that it prints.

*/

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

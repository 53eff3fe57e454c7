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

#include "harness.hpp"

#include <weft/emit.hpp>

#include <fstream>

namespace weft::scenario {

std::string node_harness(const Program& program) {
    return R"(
const program = ((slowdown) => {
  const lines = [];
  let start;
  const log = (text) => lines.push(`${(process.hrtime.bigint() - start) / 1000n} ${text}\n`);
  process.on("exit", (code) => {
    log(code === 0 ? "ok" : "error");
    require("fs").writeFileSync(1, lines.join(""));
  });
  const slow_timeout = (callback, ms) => setTimeout(callback, ms * slowdown);
  const slow_atomics = { wait: (array, at, value, ms) => Atomics.wait(array, at, value, ms * slowdown) };
  return (body) => {
    start = process.hrtime.bigint();
    body({ log }, slow_timeout, slow_atomics);
  };
})(Number(process.argv.at(-1)));

program((console, setTimeout, Atomics) => {
)" + emit(program, "js") +
           "});\n";
}

std::string python_harness(const Program& program) {
    // A JSON string is a Python string too.
    return "source = " + Json(emit(program, "python")).dump() + R"(
import asyncio, sys, time

def slowed(wait):
    return lambda seconds: wait(seconds * int(sys.argv[-1]))

def log(text, flush=False):
    lines.append(f"{(time.monotonic_ns() - start) // 1000} {text}\n")

asyncio.sleep, time.sleep = slowed(asyncio.sleep), slowed(time.sleep)
if "asyncio.timeout(" in source:
    asyncio.timeout = slowed(asyncio.timeout)
code = compile(source, "program.py", "exec")
lines = []
start = time.monotonic_ns()
try:
    exec(code, {"print": log})
    log("ok")
except (RuntimeError, TimeoutError, asyncio.CancelledError):
    log("error")
sys.stdout.buffer.write("".join(lines).encode())
)";
}

void write_text(const std::filesystem::path& file, std::string_view text) {
    std::ofstream output(file, std::ios::binary);
    if (!(output << text << std::flush)) throw std::runtime_error("cannot write " + file.string());
}

}  // namespace weft::scenario

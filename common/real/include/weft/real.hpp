// Runs a scenario on the real Node, asyncio or Tokio.
#pragma once

#include <weft/scenario.hpp>

#include <filesystem>
#include <memory>
#include <span>

namespace weft::scenario {

// `runtime` is "node", "asyncio" or "tokio". Times are snapped to the scenario's grid, and a run
// that load has pushed off the grid is repeated. If the runtime is not installed, or cannot
// express the program, `cannot_run` says so. Tokio is compiled once, under `cache`.
Result run_real(const Program& program, std::string_view runtime,
                const std::filesystem::path& cache);

// Such as "Python 3.11.2"; empty if the runtime is not installed.
std::string real_version(std::string_view runtime);

struct Measured {
    Result result;
    bool on_grid = true;  // if not, load or drift moved a time so far that the result is in doubt
};

// Many scenarios made ready at once, which for Tokio is one compilation. `programs` must outlive
// it.
class RealBatch {
public:
    RealBatch(std::span<const Program> programs, std::string_view runtime,
              const std::filesystem::path& cache);
    ~RealBatch();

    // Runs one program once, with every duration `slowdown` times as long, and the times in the
    // result divided again. May be called from several threads.
    [[nodiscard]] Measured run(std::size_t index, int slowdown = 1) const;

private:
    struct Prepared;
    std::unique_ptr<Prepared> prepared_;
};

}  // namespace weft::scenario

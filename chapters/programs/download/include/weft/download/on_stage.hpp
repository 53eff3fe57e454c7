// Which driver belongs to which stage.
#pragma once

#include <string_view>

#include <weft/download/drivers.hpp>
#include <weft/run.hpp>
#include <weft/stages.hpp>

namespace weft::download {

// `threads` is for the multi-core stages, and `blocking` for all that run coroutines.
inline void download_on_stage(std::string_view stage, Batch& batch, int threads,
                              Blocking blocking) {
    if (stage == "blocking") return download_one_by_one(batch);
    if (stage == "threads") return download_on_threads(batch);
    if (stage == "futures") return download_on_futures(batch);
    const auto runtime = make_runtime(stage, {.threads = threads});
    run(*runtime, download_all(batch, blocking));
}

}  // namespace weft::download

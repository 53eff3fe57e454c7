// Compiled behind a reader's file, which the compiler is told to include first.
#include <weft/run.hpp>

#ifndef WEFT_HAS_READERS_FILE
weft::Coro<> main_task();
#endif

void weft_run_main_task(weft::Runtime& runtime) {
    weft::run(runtime, main_task());
}

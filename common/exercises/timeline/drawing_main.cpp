// Linked into an exercise by `weft check --timeline`. The linker's --wrap=main starts the program
// here, so neither the tests nor a program to predict need know that they are being drawn.
#include <cstdio>
#include <cstdlib>

#include <weft/timeline.hpp>

extern "C" int __real_main(int argc, char** argv);

extern "C" int __wrap_main(int argc, char** argv) try {
    const char* file = std::getenv("WEFT_TIMELINE");
    weft::Timeline timeline;
    return timeline.draw(file != nullptr ? file : "-", [&] { return __real_main(argc, argv); });
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return EXIT_FAILURE;
}

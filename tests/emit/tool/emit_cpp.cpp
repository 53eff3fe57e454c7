// emit_cpp SCENARIO OUTPUT: lets the build compile what the C++ emitter writes.
#include <weft/emit.hpp>

#include <fstream>

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    std::ofstream output(argv[2]);
    output << emit(weft::scenario::load(argv[1]), "cpp") << std::flush;
    return output ? 0 : 1;
}

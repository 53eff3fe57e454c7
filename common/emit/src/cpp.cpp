#include "writer.hpp"

namespace weft::scenario {

std::string emit_cpp(const Program& program) {
    throw ScenarioError(program.file, {{0, "C++ cannot be emitted yet"}});
}

}  // namespace weft::scenario

#include <weft/emit.hpp>

#include "writer.hpp"

namespace weft::scenario {

std::string emit(const Program& program, std::string_view language) {
    if (language == "js") return emit_js(program);
    if (language == "python") return emit_python(program);
    if (language == "rust") return emit_rust(program);
    if (language == "cpp") return emit_cpp(program);
    throw std::invalid_argument(
        fmt::format("unknown language '{}': choose js, python, rust or cpp", language));
}

}  // namespace weft::scenario

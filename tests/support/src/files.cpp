#include <support/files.hpp>

#include <fstream>
#include <sstream>
#include <stdexcept>

namespace weft::test {

namespace fs = std::filesystem;

fs::path source_path(std::string_view relative) {
    return fs::path(WEFT_SOURCE_DIR) / relative;
}

std::string built_program(std::string_view name) {
    return fs::path(WEFT_BINARY_DIR) / name;
}

std::string read_file(const fs::path& file) {
    const std::ifstream input(file, std::ios::binary);
    if (!input) throw std::runtime_error("cannot read " + file.string());
    std::ostringstream content;
    content << input.rdbuf();
    return std::move(content).str();
}

void write_file(const fs::path& file, std::string_view content) {
    std::ofstream output(file, std::ios::binary);
    output << content << std::flush;
    if (!output) throw std::runtime_error("cannot write " + file.string());
}

}  // namespace weft::test

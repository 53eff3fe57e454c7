#include "build_program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include <weft/process.hpp>

namespace weft::compare {
namespace {

namespace fs = std::filesystem;

// The command that the build wrote down (see Recipes.cmake), with its input and output replaced.
Command recorded(const std::string& step, const std::string& input, const std::string& output) {
    const fs::path recipe = fs::path(WEFT_RECIPES) / ("your_program." + step);
    std::ifstream lines(recipe);
    std::string word;
    if (!std::getline(lines, word)) {
        throw std::runtime_error(fmt::format("{} is missing: build weft again", recipe.string()));
    }
    Command command{.folder = word};
    while (std::getline(lines, word)) {
        if (word == "-MT" || word == "-MF" || word == "-o") {
            std::getline(lines, word);
        } else if (word.ends_with("/empty.cpp") || word.ends_with("/empty.cpp.o")) {
            command.arguments.push_back(input);
        } else if (word != "-MD" && word != "-Werror" && word != "-DNDEBUG") {
            command.arguments.push_back(word);
        }
    }
    command.arguments.insert(command.arguments.end(), {"-o", output});
    return command;
}

void run_step(const Command& command, const fs::path& file) {
    const Finished finished = run_process(command, std::chrono::minutes{5});
    const bool about_entry =
        finished.err.find("weft::run(runtime, main_task())") != std::string::npos &&
        finished.err.find(fs::absolute(file).string() + ":") == std::string::npos;
    if (finished.status != 0 && about_entry) {
        throw std::runtime_error(fmt::format(
            "{} must define `weft::Coro<> main_task()`. For an example: weft compare hello_spawn "
            "--emit cpp",
            file.string()));
    }
    fmt::print(stderr, "{}", finished.err);
    if (finished.status == 0) return;
    throw std::runtime_error(fmt::format(
        "{} {}", file.string(), finished.timed_out ? "took too long to build" : "does not build"));
}

}  // namespace

fs::path build_program(const fs::path& file, const fs::path& folder) {
    const fs::path object = fs::absolute(folder / "program.o");
    fs::path program = fs::absolute(folder / "program");
    Command compile = recorded("compile", WEFT_HOST_ENTRY, object);
    compile.arguments.insert(compile.arguments.end(),
                             {"-DWEFT_HAS_READERS_FILE", "-include", fs::absolute(file)});
    run_step(compile, file);
    run_step(recorded("link", object, program), file);
    return program;
}

}  // namespace weft::compare

// Any bytes give a sound program, or mistakes that name lines of the file.
#include <weft/scenario/parse.hpp>

#include "fuzz.hpp"

using namespace weft::scenario;
using weft::fuzz::require;

namespace {

// What the runners rely on without checking.
void check(const Program& program, const Function& function) {
    std::size_t runs = 1;
    std::vector<bool> waited_for(function.variables.size());
    for (const Statement& statement : function.body) {
        require(statement.line > function.line && statement.line <= std::ssize(program.lines),
                "a statement stands below its function's header");
        require(statement.ms >= 0 && statement.ms <= limits::duration, "durations are in range");
        for (const std::size_t operand : statement.operands) {
            require(operand < waited_for.size() && function.origin(operand).line < statement.line,
                    "a variable is assigned before it is used");
            require(!waited_for[operand], "a variable is not used after it is waited for");
            waited_for[operand] = statement.waits_for_runs();
        }
        if (!statement.starts_a_run()) continue;
        require(&function.origin(statement.variable) == &statement, "a variable knows its origin");
        require(statement.run_offset == runs, "runs are numbered without gaps");
        runs += program.functions.at(statement.function).runs;
    }
    require(runs == function.runs && runs <= limits::runs, "runs are counted, and limited");
}

std::string spelled(const Program& program) {
    require(program.functions.at(program.main).name == "main", "it starts at main");
    std::string text;
    for (const Function& function : program.functions) {
        check(program, function);
        text += "fn " + function.name + "\n";
        for (const Statement& statement : function.body) {
            text += program.spell(function, statement) + "\n";
        }
    }
    return text;
}

// The program as the language spells it, or the message that refuses it.
std::string verdict(std::string_view source) {
    try {
        return spelled(parse(source));
    } catch (const ScenarioError& error) {
        require(!error.mistakes.empty(), "a refusal has a cause");
        for (const auto& [line, cause] : error.mistakes) {
            require(line >= 0 && line <= std::ssize(source) + 1, "a mistake is in the file");
            require(cause.find_first_of("\r\n\x1b") == std::string::npos, "a cause is plain text");
        }
        return error.what();
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    const std::string_view source(data, size);
    const std::string first = verdict(source);
    require(verdict(weft::fuzz::with_crlf(source)) == first, "CRLF changes nothing");
    if (first.starts_with("fn ")) require(verdict(first) == first, "its spelling reads the same");
    return 0;
}

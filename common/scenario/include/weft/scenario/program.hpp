// A scenario: a tiny async program. book/reference/scenarios.md defines the language.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace weft::scenario {

using Millis = std::int64_t;

enum class Op : std::uint8_t {
    print,    // text
    sleep,    // ms
    block,    // ms
    yield,    //
    call,     // variable, function
    spawn,    // variable, function
    await,    // one operand
    all,      // two or more operands
    race,     // two or more operands
    timeout,  // ms, one operand
    cancel,   // one operand
    fail,     // written `throw`
    finally,  // text
};

std::string_view keyword(Op op);

// What a `try` prints when it catches a failure.
inline constexpr std::string_view caught_text = "caught";

// One run of a function. Scenarios have no loops or branches, so runs have the same numbers on
// every runtime: main's is 0, and a `call` or `spawn` in run R starts run R + `run_offset`.
using RunId = std::size_t;

struct Statement {
    Op op{};
    int line = 0;
    bool tried = false;  // it has `try` before it
    std::string text;
    Millis ms = 0;
    std::size_t function = 0;           // in Program::functions
    std::size_t variable = 0;           // in Function::variables
    std::vector<std::size_t> operands;  // in Function::variables
    RunId run_offset = 0;

    [[nodiscard]] bool starts_a_run() const { return op == Op::call || op == Op::spawn; }
    [[nodiscard]] bool waits_for_runs() const { return op != Op::cancel && !operands.empty(); }
};

struct Variable {
    std::string name;
    std::size_t statement = 0;  // the one that assigns it, in Function::body
    bool waited_for = false;
};

struct Function {
    std::string name;
    int line = 0;
    std::vector<Statement> body;
    std::vector<Variable> variables;
    std::size_t runs = 0;  // how many one run of it makes at most, itself included

    // The `call` or `spawn` that assigns a variable.
    [[nodiscard]] const Statement& origin(std::size_t variable) const {
        return body[variables[variable].statement];
    }
};

struct Program {
    std::string file;                // as messages name it
    std::vector<std::string> lines;  // the source: line N is lines[N - 1]
    std::vector<Function> functions;
    std::size_t main = 0;  // in functions
    std::size_t runs = 0;  // how many runs of functions it makes at most, main's included

    // The first statement of this kind in the file, or null.
    [[nodiscard]] const Statement* first(Op op) const;

    // The statement as the language spells it, such as "try timeout 100 w".
    [[nodiscard]] std::string spell(const Function& owner, const Statement& statement) const;

    // The largest step that divides every duration, and so every time in a run; 0 if all are 0.
    [[nodiscard]] Millis grid() const;
};

}  // namespace weft::scenario

#include <weft/scenario/program.hpp>

#include <fmt/format.h>

#include <array>
#include <numeric>

namespace weft::scenario {

std::string_view keyword(Op op) {
    static constexpr std::array keywords{"print",  "sleep", "block",  "yield", "call",
                                         "spawn",  "await", "all",    "race",  "timeout",
                                         "cancel", "throw", "finally"};
    return keywords.at(static_cast<std::size_t>(op));
}

const Statement* Program::first(Op op) const {
    for (const Function& function : functions) {
        for (const Statement& statement : function.body) {
            if (statement.op == op) return &statement;
        }
    }
    return nullptr;
}

std::string Program::spell(const Function& owner, const Statement& statement) const {
    const Op op = statement.op;
    if (statement.starts_a_run()) {
        return fmt::format("{} = {} {}", owner.variables[statement.variable].name, keyword(op),
                           functions[statement.function].name);
    }
    std::string text = fmt::format("{}{}", statement.tried ? "try " : "", keyword(op));
    if (op == Op::sleep || op == Op::block || op == Op::timeout) {
        text += fmt::format(" {}", statement.ms);
    }
    if (!statement.text.empty()) text += " " + statement.text;
    for (const std::size_t operand : statement.operands)
        text += " " + owner.variables[operand].name;
    return text;
}

Millis Program::grid() const {
    Millis step = 0;
    for (const Function& function : functions) {
        for (const Statement& statement : function.body) step = std::gcd(step, statement.ms);
    }
    return step;
}

}  // namespace weft::scenario

#include "writer.hpp"

namespace weft::scenario {
namespace {

constexpr Language js{
    .reserved =
        "arguments async await break case catch class const continue debugger default delete do "
        "else enum eval export extends false finally for function if implements import in "
        "instanceof interface let new null package private protected public return static super "
        "switch this throw true try typeof undefined var void while with yield "
        "block clearTimeout console exports globalThis module process require setImmediate "
        "setTimeout sleep timeout",
    .control_escape = "\\x{:02x}",
    .unicode_escape = "\\u{:04x}",
    .indent = 2};

constexpr std::string_view sleep_helper = R"(
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
)";

constexpr std::string_view block_helper = R"(
const block = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
)";

constexpr std::string_view timeout_helper = R"(
const timeout = (ms, work) =>
  new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error("timed out")), ms);
    work.then(resolve, reject).then(() => clearTimeout(timer));
  });
)";

std::string code_for(const Writer& out, const Statement& statement) {
    const std::string operands = join(out.operands(statement));
    switch (statement.op) {
        case Op::sleep:
            return fmt::format("await sleep({});", statement.ms);
        case Op::block:
            return fmt::format("block({});", statement.ms);
        case Op::yield:
            return "await new Promise((resolve) => setImmediate(resolve));";
        case Op::call:
        case Op::spawn:
            return fmt::format("const {} = {}();", out.variable(statement.variable),
                               out.function(statement.function));
        case Op::await:
            return fmt::format("await {};", operands);
        case Op::all:
        case Op::race:
            return fmt::format("await Promise.{}([{}]);", keyword(statement.op), operands);
        case Op::timeout:
            return fmt::format("await timeout({}, {});", statement.ms, operands);
        case Op::fail:
            return R"(throw new Error("failed");)";
        default:
            return fmt::format("console.log({});", out.literal(statement.text));
    }
}

void write_function(Writer& out, std::size_t index) {
    out.line("");
    out.open(fmt::format("async function {}() {{", out.function(index)));
    std::vector<const Statement*> finally;
    for (const Statement& statement : out.enter(index).body) {
        if (statement.op == Op::finally || statement.tried) out.open("try {");
        if (statement.op == Op::finally) {
            finally.push_back(&statement);
            continue;
        }
        out.line("{}", code_for(out, statement));
        if (!statement.tried) continue;
        out.reopen("} catch {");
        out.line("console.log({});", out.literal(caught_text));
        out.close("}");
    }
    for (; !finally.empty(); finally.pop_back()) {
        out.reopen("} finally {");
        out.line("{}", code_for(out, *finally.back()));
        out.close("}");
    }
    out.close("}");
}

}  // namespace

std::string emit_js(const Program& program) {
    if (const Statement* cancel = program.first(Op::cancel)) {
        throw ScenarioError(program.file, {{cancel->line, "JavaScript cannot cancel a promise"}});
    }
    Writer out(program, js);
    out.line("// Run with: node program.js");
    if (out.uses(Op::sleep)) out.verbatim(sleep_helper);
    if (out.uses(Op::block)) out.verbatim(block_helper);
    if (out.uses(Op::timeout)) out.verbatim(timeout_helper);
    for (const std::size_t index : out.functions_in_order()) write_function(out, index);
    out.verbatim("\nmain();\n");
    return out.text();
}

}  // namespace weft::scenario

#include "writer.hpp"

#include <algorithm>

namespace weft::scenario {
namespace {

constexpr Language python{
    .reserved =
        "and as assert async await break class continue def del elif else except finally for from "
        "global if import in is lambda nonlocal not or pass raise return try while with yield "
        "asyncio cleanup contextlib next print race time",
    .control_escape = "\\x{:02x}",
    .unicode_escape = "\\u{:04x}"};

constexpr std::string_view race_helper = R"(

async def race(*work):
    tasks = [asyncio.ensure_future(one) for one in work]
    await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    return next(task for task in tasks if task.done()).result()
)";

// Python nests at most 20 blocks, so a function with many a `finally` gets an ExitStack.
bool needs_exit_stack(const Function& function) {
    return std::ranges::count(function.body, Op::finally, &Statement::op) > 4;
}

void write_print(Writer& out, std::string_view text) {
    out.line("print({}, flush=True)", out.literal(text));
}

void write_statement(Writer& out, const Statement& statement) {
    const std::string operands = join(out.operands(statement));
    const double seconds = static_cast<double>(statement.ms) / 1000;
    switch (statement.op) {
        case Op::print:
            return write_print(out, statement.text);
        case Op::sleep:
        case Op::yield:
            return out.line("await asyncio.sleep({})", seconds);
        case Op::block:
            return out.line("time.sleep({})", seconds);
        case Op::call:
            return out.line("{} = {}()", out.variable(statement.variable),
                            out.function(statement.function));
        case Op::spawn:
            return out.line("{} = asyncio.create_task({}())", out.variable(statement.variable),
                            out.function(statement.function));
        case Op::await:
            return out.line("await {}", operands);
        case Op::all:
            return out.line("await asyncio.gather({})", operands);
        case Op::race:
            return out.line("await race({})", operands);
        case Op::timeout:
            out.open(fmt::format("async with asyncio.timeout({}):", seconds));
            out.line("await {}", operands);
            return out.close();
        case Op::cancel:
            return out.line("{}.cancel()", operands);
        case Op::fail:
            return out.line(R"(raise RuntimeError("failed"))");
        case Op::finally:
            return out.line("cleanup.callback(print, {}, flush=True)", out.literal(statement.text));
    }
}

void write_function(Writer& out, std::size_t index) {
    const Function& function = out.enter(index);
    const bool exit_stack = needs_exit_stack(function);
    out.verbatim("\n\n");
    out.open(fmt::format("async def {}():", out.function(index)));
    if (exit_stack) out.open("with contextlib.ExitStack() as cleanup:");
    std::vector<const Statement*> finally;
    for (const Statement& statement : function.body) {
        if (statement.op == Op::finally && !exit_stack) {
            out.open("try:");
            finally.push_back(&statement);
            continue;
        }
        if (statement.tried) out.open("try:");
        write_statement(out, statement);
        if (!statement.tried) continue;
        out.reopen("except (Exception, asyncio.CancelledError):");
        write_print(out, caught_text);
        out.close();
    }
    if (function.body.empty() || function.body.back().op == Op::finally) out.line("pass");
    for (; !finally.empty(); finally.pop_back()) {
        out.reopen("finally:");
        write_print(out, finally.back()->text);
        out.close();
    }
    if (exit_stack) out.close();
    out.close();
}

}  // namespace

std::string emit_python(const Program& program) {
    Writer out(program, python);
    out.line("# Run with: python3 program.py{}", out.uses(Op::timeout) ? " (3.11 or later)" : "");
    out.line("import asyncio");
    if (std::ranges::any_of(program.functions, needs_exit_stack)) out.line("import contextlib");
    if (out.uses(Op::block)) out.line("import time");
    if (out.uses(Op::race)) out.verbatim(race_helper);
    for (const std::size_t index : out.functions_in_order()) write_function(out, index);
    out.verbatim("\n\nasyncio.run(main())\n");
    return out.text();
}

}  // namespace weft::scenario

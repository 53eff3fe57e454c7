#include "writer.hpp"

#include <algorithm>

namespace weft::scenario {
namespace {

constexpr Language cpp{
    .reserved =
        "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t "
        "char16_t char32_t class co_await co_return co_yield compl concept const const_cast "
        "consteval constexpr constinit continue decltype default delete do double dynamic_cast "
        "else enum explicit export extern false float for friend goto if inline int long mutable "
        "namespace new noexcept not not_eq nullptr operator or or_eq private protected public "
        "register reinterpret_cast requires return short signed sizeof static static_assert "
        "static_cast struct switch template this thread_local throw true try typedef typeid "
        "typename typeof union unsigned using virtual void volatile wchar_t while xor xor_eq "
        "alloca assert errno linux offsetof sched_priority sched_yield setjmp stderr stdin stdout "
        "strdupa unix va_arg va_copy va_end va_start app main_task operands std weft",
    .control_escape = "\\{:03o}",
    .unicode_escape = "\\u{:04x}"};

constexpr std::string_view finally_helper = R"(
struct Finally {
    ~Finally() { weft::print(text); }
    const char* text;
};
)";

constexpr std::string_view ordinary_main = R"(
int main() {
    try {
        weft::run(main_task());
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
)";

constexpr std::size_t most_arguments = 16;  // more go in a vector, which compiles faster

bool awaits(const Statement& statement) {
    return statement.waits_for_runs() || statement.op == Op::sleep || statement.op == Op::yield;
}

// The scenario's functions are in a namespace, so that one may be called `fork` or `clock`.
class CppWriter : Writer {
public:
    explicit CppWriter(const Program& program) : Writer(program, cpp), program_(program) {}

    std::string write() {
        line("// Run with: weft compare program.cpp");
        verbatim("#include <iostream>\n\n#include <weft/callback.hpp>\n");
        if (uses(Op::race)) line("#include <weft/race.hpp>");
        verbatim("#include <weft/run.hpp>\n#include <weft/sleep.hpp>\n");
        if (uses(Op::timeout)) line("#include <weft/timeout.hpp>");
        if (uses(Op::all)) line("#include <weft/when_all.hpp>");
        verbatim("\nusing namespace std::chrono_literals;\n");
        if (uses(Op::finally)) verbatim(finally_helper);
        if (program_.runs > 1) write_namespace();
        write_function(program_.main);
        verbatim(ordinary_main);
        return text();
    }

private:
    void write_namespace() {
        verbatim("\nnamespace app {\n");
        for (const std::size_t index : functions_in_order()) {
            if (index != program_.main) write_function(index);
        }
        verbatim("\n}  // namespace app\n");
    }

    [[nodiscard]] std::string name_of(std::size_t index) const {
        return index == program_.main ? "main_task" : function(index);
    }

    void write_function(std::size_t index) {
        function_ = &enter(index);
        line("");
        open(fmt::format("weft::Coro<> {}() {{", name_of(index)));
        for (const Statement& statement : function_->body) {
            if (statement.tried) open("try {");
            write_statement(statement);
            if (!statement.tried) continue;
            reopen("} catch (...) {");
            line("weft::throw_if_cancelled();");
            line("weft::print({});", literal(caught_text));
            close("}");
        }
        if (std::ranges::none_of(function_->body, awaits)) line("co_return;");
        close("}");
    }

    void write_statement(const Statement& statement) {
        switch (statement.op) {
            case Op::print:
                return line("weft::print({});", literal(statement.text));
            case Op::sleep:
                return line("co_await weft::sleep({}ms);", statement.ms);
            case Op::block:
                return line("weft::block({}ms);", statement.ms);
            case Op::yield:
                return line("co_await weft::yield();");
            case Op::call:
            case Op::spawn:
                return write_start(statement);
            case Op::await:
                return line("co_await {};", variable(statement.operands[0]));
            case Op::all:
                return write_many("when_all", statement);
            case Op::race:
                return write_many("race", statement);
            case Op::timeout:
                return line("co_await weft::timeout({}ms, {});", statement.ms,
                            argument(statement.operands[0]));
            case Op::cancel:
                return line("{}.cancel();", variable(statement.operands[0]));
            case Op::fail:
                return line(R"(throw std::runtime_error("failed");)");
            case Op::finally:
                return line("const Finally _{}{{{}}};", statement.line, literal(statement.text));
        }
    }

    void write_start(const Statement& statement) {
        const bool outside = function_ == &program_.functions[program_.main];
        const std::string call = (outside ? "app::" : "") + name_of(statement.function) + "()";
        line("auto {} = {};", variable(statement.variable),
             statement.op == Op::spawn ? "weft::spawn(" + call + ")" : call);
    }

    void write_many(std::string_view combinator, const Statement& statement) {
        std::vector<std::string> arguments;
        arguments.reserve(statement.operands.size());
        for (const std::size_t operand : statement.operands) arguments.push_back(argument(operand));
        if (arguments.size() <= most_arguments) {
            return line("co_await weft::{}({});", combinator, join(arguments));
        }
        open("{");
        line("std::vector<weft::Future<>> operands;");
        for (const std::string& one : arguments) {
            line("operands.push_back(weft::as_child({}, {{}}));", one);
        }
        line("co_await weft::{}(std::move(operands));", combinator);
        close("}");
    }

    [[nodiscard]] std::string argument(std::size_t operand) const {
        const bool task = function_->origin(operand).op == Op::spawn;
        return task ? variable(operand) : "std::move(" + variable(operand) + ")";
    }

    const Program& program_;
    const Function* function_ = nullptr;
};

}  // namespace

std::string emit_cpp(const Program& program) {
    return CppWriter(program).write();
}

}  // namespace weft::scenario

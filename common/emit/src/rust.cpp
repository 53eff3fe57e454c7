#include "writer.hpp"

#include <algorithm>
#include <span>

namespace weft::scenario {
namespace {

constexpr Language rust{
    .reserved =
        "abstract as async await become box break const continue crate do dyn else enum extern "
        "false final fn for gen if impl in let loop macro match mod move mut override priv pub ref "
        "return self static struct super trait true try type typeof unsafe unsized use virtual "
        "where while yield joined result sleep timeout try_join_all yield_now",
    .control_escape = "\\x{:02x}",
    .unicode_escape = "\\u{{{:04x}}}"};

constexpr std::string_view result_type = R"(
type Outcome = Result<(), Box<dyn std::error::Error + Send + Sync>>;
)";

constexpr std::string_view finally_helper = R"(
struct Finally(&'static str);

impl Drop for Finally {
    fn drop(&mut self) {
        println!("{}", self.0);
    }
}
)";

constexpr std::string_view joined_helper = R"(
async fn joined(task: tokio::task::JoinHandle<Outcome>) -> Outcome {
    task.await?
}
)";

// A future holds those that it calls, twice over, so deep calls go on the heap.
constexpr std::size_t most_runs_inline = 6;
constexpr std::size_t most_select_branches = 64;

class RustWriter : Writer {
public:
    explicit RustWriter(const Program& program) : Writer(program, rust), program_(program) {}

    std::string write() {
        for (const std::size_t index : functions_in_order()) write_function(index);
        std::string head =
            "// Run with cargo, as src/main.rs. In Cargo.toml, under [dependencies]:\n"
            "//   tokio = { version = \"1\", features = [\"macros\", \"rt\", \"time\"] }\n";
        if (boxes_) head += "//   futures = \"0.3\"\n";
        if (uses(Op::fail)) head += "#![allow(unreachable_code, unused_variables)]\n";
        if (program_.runs > 30) head += "#![recursion_limit = \"2048\"]\n";  // calls may be deep
        head += "\n";
        if (uses(Op::all)) head += "use futures::future::try_join_all;\n";
        if (boxes_) head += "use futures::FutureExt;\n";
        if (uses(Op::sleep) || uses(Op::block) || uses(Op::timeout)) {
            head += "use std::time::Duration;\n";
        }
        if (uses(Op::yield)) head += "use tokio::task::yield_now;\n";
        if (uses(Op::sleep)) head += "use tokio::time::sleep;\n";
        if (uses(Op::timeout)) head += "use tokio::time::timeout;\n";
        if (head.ends_with("\n\n")) head.pop_back();
        head += result_type;
        if (uses(Op::finally)) head += finally_helper;
        if (joins_) head += joined_helper;
        return head + text();
    }

private:
    void write_function(std::size_t index) {
        function_ = &enter(index);
        line("");
        if (index == program_.main) line(R"(#[tokio::main(flavor = "current_thread")])");
        open(fmt::format("async fn {}() -> Outcome {{", function(index)));
        for (const Statement& statement : function_->body) {
            statement.waits_for_runs() ? write_wait(statement) : write_statement(statement);
        }
        line("Ok(())");
        close("}");
    }

    void write_print(std::string_view text) {
        if (text.find_first_of("{}") == std::string_view::npos) {
            return line("println!({});", literal(text));
        }
        line(R"(println!("{{}}", {});)", literal(text));
    }

    void write_statement(const Statement& statement) {
        switch (statement.op) {
            case Op::print:
                return write_print(statement.text);
            case Op::sleep:
                return line("sleep(Duration::from_millis({})).await;", statement.ms);
            case Op::block:
                return line("std::thread::sleep(Duration::from_millis({}));", statement.ms);
            case Op::yield:
                return line("yield_now().await;");
            case Op::cancel:
                return line("{}.abort();", variable(statement.operands[0]));
            case Op::fail:
                return line(R"(return Err("failed".into());)");
            case Op::finally:
                return line("let _finally = Finally({});", literal(statement.text));
            default:
                return write_start(statement);
        }
    }

    void write_start(const Statement& statement) {
        std::string future = function(statement.function) + "()";
        if (program_.functions[statement.function].runs > most_runs_inline) future = boxed(future);
        if (statement.op == Op::spawn) future = "tokio::spawn(" + future + ")";
        line("let {} = {};", variable(statement.variable), future);
    }

    void write_wait(const Statement& statement) {
        const std::string outcome = outcome_of(statement);
        if (!statement.tried) return line("{}?;", outcome);
        open(fmt::format("if {}.is_err() {{", outcome));
        write_print(caught_text);
        close("}");
    }

    // An expression that waits, and is an error if the statement fails.
    std::string outcome_of(const Statement& statement) {
        const std::size_t first = statement.operands[0];
        if (statement.op == Op::await) {
            if (is_task(first) && !statement.tried) return variable(first) + ".await?";
            return future_of(first) + ".await";
        }
        if (statement.op == Op::timeout) {
            return fmt::format("timeout(Duration::from_millis({}), {}).await{}", statement.ms,
                               future_of(first),
                               statement.tried ? ".unwrap_or_else(|late| Err(late.into()))" : "?");
        }
        if (statement.op == Op::race) {
            open("let result = tokio::select! {");
            write_branches(statement.operands);
            close("};");
            return "result";
        }
        std::vector<std::string> futures;
        futures.reserve(statement.operands.size());
        for (const std::size_t one : statement.operands) futures.push_back(boxed(future_of(one)));
        return fmt::format("try_join_all([{}]).await", join(futures));
    }

    void write_branches(std::span<const std::size_t> operands) {
        line("biased;");
        const bool fits = operands.size() <= most_select_branches;
        const std::size_t here = fits ? operands.size() : most_select_branches - 1;
        for (const std::size_t operand : operands.first(here)) {
            line("result = {} => result,", future_of(operand));
        }
        if (fits) return;
        open("result = Box::pin(async { tokio::select! {");
        write_branches(operands.subspan(here));
        close("} }) => result,");
    }

    [[nodiscard]] bool is_task(std::size_t operand) const {
        return function_->origin(operand).op == Op::spawn;
    }

    std::string future_of(std::size_t operand) {
        if (!is_task(operand)) return variable(operand);
        joins_ = true;
        return "joined(" + variable(operand) + ")";
    }

    std::string boxed(const std::string& future) {
        boxes_ = true;
        return future + ".boxed()";
    }

    const Program& program_;
    const Function* function_ = nullptr;
    bool joins_ = false;
    bool boxes_ = false;
};

}  // namespace

std::string emit_rust(const Program& program) {
    return RustWriter(program).write();
}

}  // namespace weft::scenario

#include <weft/scenario/parse.hpp>

#include "measure.hpp"
#include "words.hpp"

#include <weft/strings.hpp>
#include <weft/terminal.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <fstream>
#include <map>
#include <optional>
#include <system_error>

namespace weft::scenario {
namespace {

constexpr std::size_t most_mistakes = 20;

// Ends the reading of one line.
struct BadLine : std::runtime_error {
    template <class... Values>
    explicit BadLine(fmt::format_string<Values...> cause, Values&&... values)
        : std::runtime_error(fmt::format(cause, std::forward<Values>(values)...)) {}
};

using Names = std::map<std::string, std::size_t, std::less<>>;

std::optional<Op> op_named(std::string_view word) {
    const std::string name = lower(word);
    for (int number = 0; number <= static_cast<int>(Op::finally); ++number) {
        if (keyword(static_cast<Op>(number)) == name) return static_cast<Op>(number);
    }
    return std::nullopt;
}

std::string hint_on_case(const Names& names, std::string_view wanted) {
    const std::string folded = lower(wanted);
    for (const auto& [name, index] : names) {
        if (lower(name) == folded) return fmt::format("; did you mean {}?", quote(name));
    }
    return "";
}

std::string_view take_name(std::string_view& rest, std::string_view of_what) {
    const std::string_view word = take_word(rest);
    if (word.empty()) throw BadLine("the name of a {} is missing", of_what);
    if (is_name(word)) return word;
    throw BadLine("{} cannot name a {}: use letters, digits and _, and no digit first", quote(word),
                  of_what);
}

Millis take_duration(std::string_view& rest, Op op) {
    const std::string_view word = take_word(rest);
    if (word.empty() || word.find_first_not_of("0123456789") != std::string_view::npos) {
        throw BadLine("`{0}` needs whole milliseconds, as in `{0} 100{1}`{2}", keyword(op),
                      op == Op::timeout ? " h" : "", word.empty() ? "" : ", not " + quote(word));
    }
    Millis ms = 0;
    const auto read = std::from_chars(word.data(), word.data() + word.size(), ms);
    if (read.ec != std::errc{} || ms > limits::duration) {
        throw BadLine("{} is more than the limit of {} ms", quote(word), limits::duration);
    }
    if (op == Op::timeout && ms == 0) throw BadLine("a `timeout` is at least 1 ms");
    return ms;
}

std::string checked_text(std::string_view text) {
    if (!is_utf8(text)) throw BadLine("this text is not UTF-8: save the file as UTF-8");
    return std::string(text);
}

void expect_end(std::string_view rest) {
    if (!rest.empty()) throw BadLine("unexpected {} at the end of the line", quote(rest));
}

// Any name may be a variable's, even `print`; but `print = 5` prints.
bool is_assignment(std::string_view line) {
    const auto op = op_named(take_word(line));
    if (take_word(line) != "=") return false;
    if (op != Op::print && op != Op::finally) return true;
    const auto how = op_named(take_word(line));
    return (how == Op::call || how == Op::spawn) && is_name(line);
}

class Parser {
public:
    explicit Parser(Program& program) : program_(program) {}

    // Functions come in any order, so one pass finds them and a second reads their statements.
    std::vector<Mistake> read() {
        each_line([this](std::string_view line) {
            if (is_header(line)) declare_function(line);
        });
        std::size_t next = 0;
        each_line([&](std::string_view line) {
            if (!is_header(line)) return read_statement(line);
            function_ = &program_.functions[next++];
            variables_.clear();
            waited_on_line_.clear();
        });
        std::ranges::sort(mistakes_, {}, &Mistake::line);
        find_main();
        return mistakes_;
    }

private:
    template <class Reader>
    void each_line(const Reader& reader) {
        line_ = 0;
        for (const std::string_view whole : program_.lines) {
            ++line_;
            const std::string_view line = trim(whole.substr(0, whole.find('#')));
            if (mistakes_.size() >= most_mistakes) return;
            try {
                if (!line.empty()) reader(line);
            } catch (const BadLine& bad) {
                mistakes_.push_back({line_, bad.what()});
            }
        }
    }

    static bool is_header(std::string_view line) {
        return !is_assignment(line) && lower(take_word(line)) == "fn";
    }

    void declare_function(std::string_view rest) {
        take_word(rest);
        Function& function = program_.functions.emplace_back();
        function.line = line_;
        function.name = take_name(rest, "function");
        const auto [entry, added] =
            functions_.emplace(function.name, program_.functions.size() - 1);
        if (!added) {
            throw BadLine("function {} is already defined on line {}", quote(function.name),
                          program_.functions[entry->second].line);
        }
        expect_end(rest);
    }

    void find_main() {
        if (const auto main = functions_.find("main"); main != functions_.end()) {
            program_.main = main->second;
        } else if (mistakes_.empty()) {
            mistakes_.push_back({1, "there is no `fn main`, where the program starts" +
                                        hint_on_case(functions_, "main")});
        }
    }

    void read_statement(std::string_view rest) {
        if (function_ == nullptr) {
            throw BadLine("{} is outside any function: put a line such as `fn main` above it",
                          quote(rest));
        }
        if (is_assignment(rest)) return read_assignment(rest);
        Statement statement{.line = line_};
        std::string_view word = take_word(rest);
        statement.tried = lower(word) == "try";
        if (statement.tried) word = take_word(rest);
        const auto op = op_named(word);
        if (statement.tried && (!op || *op < Op::await || *op > Op::timeout)) {
            throw BadLine("`try` goes before `await`, `all`, `race` or `timeout`");
        }
        if (!op) {
            throw BadLine(
                "unknown statement {}; there are print, sleep, block, yield, call, spawn, await, "
                "all, race, timeout, cancel, throw, try and finally",
                quote(word));
        }
        statement.op = *op;
        read_arguments(statement, rest);
        function_->body.push_back(std::move(statement));
    }

    void read_arguments(Statement& statement, std::string_view rest) {
        switch (statement.op) {
            case Op::print:
            case Op::finally:
                statement.text = checked_text(rest);
                return;
            case Op::call:
            case Op::spawn:
                throw BadLine("`{0}` needs a variable, as in `h = {0} work`",
                              keyword(statement.op));
            case Op::sleep:
            case Op::block:
                statement.ms = take_duration(rest, statement.op);
                break;
            case Op::timeout:
                statement.ms = take_duration(rest, statement.op);
                [[fallthrough]];
            case Op::await:
            case Op::cancel:
                take_operand(statement, rest);
                break;
            case Op::all:
            case Op::race:
                while (!rest.empty()) take_operand(statement, rest);
                if (statement.operands.size() >= 2) break;
                throw BadLine("`{}` takes two or more variables", keyword(statement.op));
            case Op::yield:
            case Op::fail:
                break;
        }
        expect_end(rest);
    }

    void read_assignment(std::string_view rest) {
        const std::string_view name = take_name(rest, "variable");
        const auto [entry, added] = variables_.emplace(name, function_->variables.size());
        if (!added) {
            throw BadLine("variable {} is already assigned on line {}", quote(name),
                          function_->origin(entry->second).line);
        }
        // Declared before the rest is read, so that a mistake here is not repeated at each use.
        function_->variables.push_back({std::string(name), function_->body.size()});
        function_->body.push_back({.op = Op::spawn, .line = line_, .variable = entry->second});
        take_word(rest);
        const auto op = op_named(take_word(rest));
        if (!op || (*op != Op::call && *op != Op::spawn)) {
            throw BadLine("`call` or `spawn` must follow the `=`");
        }
        const std::string_view callee = take_name(rest, "function");
        const auto function = functions_.find(callee);
        if (function == functions_.end()) {
            throw BadLine("unknown function {}{}", quote(callee), hint_on_case(functions_, callee));
        }
        function_->body.back().op = *op;
        function_->body.back().function = function->second;
        expect_end(rest);
    }

    void take_operand(Statement& statement, std::string_view& rest) {
        const std::string_view name = take_name(rest, "variable");
        const auto entry = variables_.find(name);
        if (entry == variables_.end()) {
            throw BadLine("unknown variable {}: no line above it in this function assigns it{}",
                          quote(name), hint_on_case(variables_, name));
        }
        const std::size_t variable = entry->second;
        if (const auto wait = waited_on_line_.find(variable); wait != waited_on_line_.end()) {
            throw BadLine("variable {} is already waited for on line {}", quote(name),
                          wait->second);
        }
        if (statement.op != Op::cancel) {
            waited_on_line_[variable] = line_;
            function_->variables[variable].waited_for = true;
        } else if (function_->origin(variable).op == Op::call) {
            throw BadLine("`cancel` takes a spawned task, and {} is a call", quote(name));
        }
        statement.operands.push_back(variable);
    }

    Program& program_;
    std::vector<Mistake> mistakes_;
    int line_ = 0;
    Names functions_;
    Function* function_ = nullptr;  // the one being read, which the next two belong to
    Names variables_;
    std::map<std::size_t, int> waited_on_line_;
};

std::string describe(std::string_view file, const std::vector<Mistake>& mistakes) {
    std::string text;
    for (const auto& [line, cause] : mistakes) {
        text += fmt::format("{}{}{}: {}", text.empty() ? "" : "\n", printable(file),
                            line == 0 ? "" : fmt::format(":{}", line), cause);
    }
    return text;
}

}  // namespace

ScenarioError::ScenarioError(std::string_view file, std::vector<Mistake> found)
    : std::runtime_error(describe(file, found)), mistakes(std::move(found)) {}

Program parse(std::string_view source, std::string file) {
    if (source.size() > limits::file_bytes) {
        throw ScenarioError(
            file, {{0, fmt::format("larger than the limit of {} bytes", limits::file_bytes)}});
    }
    if (source.find('\0') != std::string_view::npos) {
        throw ScenarioError(file, {{0, "not UTF-8 text (it may be UTF-16): save it as UTF-8"}});
    }
    Program program{.file = std::move(file), .lines = split_lines(source)};
    std::vector<Mistake> mistakes = Parser(program).read();
    if (!mistakes.empty()) throw ScenarioError(program.file, std::move(mistakes));
    measure(program);
    return program;
}

Program load(const std::filesystem::path& file) {
    std::string source(limits::file_bytes + 1, '\0');
    std::ifstream input(file, std::ios::binary);
    input.read(source.data(), std::ssize(source));
    if (!input.is_open() || input.bad()) {
        const std::string cause = std::generic_category().message(errno);
        throw ScenarioError(file.string(), {{0, "cannot be read: " + cause}});
    }
    source.resize(input.gcount());
    return parse(source, file.string());
}

}  // namespace weft::scenario

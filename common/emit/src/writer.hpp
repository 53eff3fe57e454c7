// What the four emitters share: indented lines, safe names and string literals.
#pragma once

#include <weft/scenario.hpp>

#include <fmt/format.h>

#include <set>

namespace weft::scenario {

struct Language {
    std::string_view reserved;        // words that cannot be names, between spaces
    std::string_view control_escape;  // formats a control character
    std::string_view unicode_escape;  // formats a code point
    std::size_t indent = 4;
};

class Writer {
public:
    Writer(const Program& program, const Language& language);

    template <class... Values>
    void line(fmt::format_string<Values...> format, Values&&... values) {
        put(fmt::format(format, std::forward<Values>(values)...));
    }

    // A line after which the indentation grows, and one before which it shrinks.
    void open(std::string_view text);
    void close(std::string_view text = {});
    void reopen(std::string_view text);

    // Whole lines, as they are.
    void verbatim(std::string_view text) { text_ += text; }

    // Those that main can reach, callees before their callers.
    [[nodiscard]] std::vector<std::size_t> functions_in_order() const;

    // Chooses the names of this function's variables, for the calls below.
    const Function& enter(std::size_t function);

    [[nodiscard]] const std::string& function(std::size_t index) const { return functions_[index]; }
    [[nodiscard]] const std::string& variable(std::size_t index) const { return variables_[index]; }
    [[nodiscard]] std::vector<std::string> operands(const Statement& statement) const;
    [[nodiscard]] std::string literal(std::string_view text) const;

    [[nodiscard]] bool uses(Op op) const { return program_.first(op) != nullptr; }
    [[nodiscard]] const std::string& text() const { return text_; }

private:
    using Names = std::set<std::string, std::less<>>;

    void put(std::string_view text);
    [[nodiscard]] std::vector<std::string> choose(const std::vector<std::string>& wanted) const;

    const Program& program_;
    Language language_;
    Names taken_;  // reserved words and functions
    std::vector<std::string> functions_;
    std::vector<std::string> variables_;
    std::size_t depth_ = 0;
    std::string text_;
};

std::string join(const std::vector<std::string>& items);

std::string emit_js(const Program& program);
std::string emit_python(const Program& program);
std::string emit_rust(const Program& program);
std::string emit_cpp(const Program& program);

}  // namespace weft::scenario

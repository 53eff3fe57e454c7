#include "writer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

namespace weft::scenario {
namespace {

// Names such as `_`, `__debug__`, `None` and `EOF` belong to a language in too many ways to list.
bool is_plain(std::string_view name) {
    return (name[0] >= 'a' && name[0] <= 'z') || (name.size() == 1 && name[0] != '_');
}

// The code point that `text` starts with, if it is one that separates lines or changes the
// direction of writing, which compilers refuse or warn of; else 0.
unsigned layout_character(std::string_view text) {
    if (text.size() < 3 || text[0] != '\xE2') return 0;
    const unsigned point = 0x2000U | (text[1] & 0x3FU) << 6U | (text[2] & 0x3FU);
    const bool layout =
        (point >= 0x2028 && point <= 0x202E) || (point >= 0x2066 && point <= 0x2069);
    return layout ? point : 0;
}

void visit(const Program& program, std::size_t index, std::vector<bool>& seen,
           std::vector<std::size_t>& order) {
    if (seen[index]) return;
    seen[index] = true;
    for (const Statement& statement : program.functions[index].body) {
        if (statement.starts_a_run()) visit(program, statement.function, seen, order);
    }
    order.push_back(index);
}

}  // namespace

Writer::Writer(const Program& program, const Language& language)
    : program_(program), language_(language) {
    std::istringstream words{std::string(language.reserved)};
    for (std::string word; words >> word;) taken_.insert(word);
    std::vector<std::string> wanted;
    wanted.reserve(program.functions.size());
    for (const Function& function : program.functions) wanted.push_back(function.name);
    functions_ = choose(wanted);
    taken_.insert(functions_.begin(), functions_.end());
}

// A name stays as it is where it can, and otherwise gets `my_` before it.
std::vector<std::string> Writer::choose(const std::vector<std::string>& wanted) const {
    Names used(wanted.begin(), wanted.end());
    std::vector<std::string> chosen = wanted;
    for (std::string& name : chosen) {
        if (is_plain(name) && !taken_.contains(name)) continue;
        while (taken_.contains(name) || !used.insert(name).second) name.insert(0, "my_");
    }
    return chosen;
}

const Function& Writer::enter(std::size_t function) {
    std::vector<std::string> wanted;
    for (const Variable& own : program_.functions[function].variables) wanted.push_back(own.name);
    variables_ = choose(wanted);
    return program_.functions[function];
}

std::vector<std::size_t> Writer::functions_in_order() const {
    std::vector<bool> seen(program_.functions.size());
    std::vector<std::size_t> order;
    visit(program_, program_.main, seen, order);
    return order;
}

std::vector<std::string> Writer::operands(const Statement& statement) const {
    std::vector<std::string> names;
    names.reserve(statement.operands.size());
    for (const std::size_t operand : statement.operands) names.push_back(variables_[operand]);
    return names;
}

std::string Writer::literal(std::string_view text) const {
    std::string quoted = "\"";
    for (std::size_t at = 0; at < text.size(); ++at) {
        const unsigned byte = static_cast<unsigned char>(text[at]);
        if (const unsigned point = layout_character(text.substr(at))) {
            quoted += fmt::format(fmt::runtime(language_.unicode_escape), point);
            at += 2;
        } else if (byte < ' ' || byte == 0x7F || (byte == '?' && quoted.ends_with('?'))) {
            quoted += fmt::format(fmt::runtime(language_.control_escape), byte);  // or a trigraph
        } else {
            if (byte == '"' || byte == '\\') quoted += '\\';
            quoted += text[at];
        }
    }
    return quoted + '"';
}

void Writer::put(std::string_view text) {
    constexpr std::size_t deepest = 32;  // or the text could grow as the square of the program
    if (!text.empty()) text_.append(std::min(depth_, deepest) * language_.indent, ' ');
    text_.append(text).push_back('\n');
}

void Writer::open(std::string_view text) {
    put(text);
    ++depth_;
}

void Writer::close(std::string_view text) {
    --depth_;
    if (!text.empty()) put(text);
}

void Writer::reopen(std::string_view text) {
    close(text);
    ++depth_;
}

std::string join(const std::vector<std::string>& items) {
    return fmt::format("{}", fmt::join(items, ", "));
}

}  // namespace weft::scenario

#include <weft/function_name.hpp>

namespace weft {
namespace {

// A signature up to its first parameter list, without template arguments.
std::string head_of(std::string_view signature) {
    std::string head;
    int depth = 0;
    for (const char c : signature) {
        if (c == '(' && depth == 0) break;
        if (c == '<') ++depth;
        if (depth == 0) head += c;
        if (c == '>' && depth > 0) --depth;
    }
    return head;
}

// Drops the last part of a qualified name, and returns it.
std::string pop_name(std::string& qualified) {
    const auto colons = qualified.rfind("::");
    std::string last = qualified.substr(colons == std::string::npos ? 0 : colons + 2);
    qualified.resize(colons == std::string::npos ? 0 : colons);
    return last;
}

}  // namespace

std::string function_name(std::string_view name) {
    constexpr std::string_view unnamed = "(anonymous namespace)::";
    std::string signature{name};
    while (signature.find(unnamed) != std::string::npos) {
        signature.erase(signature.find(unnamed), unnamed.size());
    }
    const auto own = std::string_view{signature}.substr(0, signature.rfind(" ["));
    const auto has = [&](std::string_view part) { return own.find(part) != std::string::npos; };
    const bool lambda = has("<lambda(") || has("(anonymous class)") || has("(lambda at ");

    std::string head = head_of(own);
    const auto space = head.rfind(' ');
    const bool typed = space != std::string::npos && space + 1 < head.size();
    if (!lambda && !(has("(") && (typed || head.find("::") != std::string::npos))) {
        return std::string{name};
    }
    head.erase(0, head.find_last_of(" *&") + 1);
    std::string function = pop_name(head);
    if (lambda) return function.empty() ? "lambda" : "lambda in " + function;
    const std::string owner = pop_name(head);
    if (function == "operator") return owner;
    const bool in_class = !owner.empty() && owner[0] >= 'A' && owner[0] <= 'Z';
    return in_class ? owner + "::" + function : function;
}

}  // namespace weft

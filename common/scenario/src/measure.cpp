#include "measure.hpp"

#include <weft/scenario/parse.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>

namespace weft::scenario {
namespace {

// Of one run of a function, with all the runs that it starts.
struct Size {
    std::size_t runs = 1;
    std::size_t statements = 0;
    std::size_t printed_bytes = 0;
    std::size_t depth = 1;
};

class Measurer {
public:
    explicit Measurer(Program& program) : program_(program), sizes_(program.functions.size()) {}

    Size size_of(std::size_t index) {
        if (const std::optional<Size>& known = sizes_[index]) return *known;
        Function& function = program_.functions[index];
        path_.push_back(function.name);
        Size size;
        for (Statement& statement : function.body) {
            add(size, statement);
            check(size.depth, limits::depth, statement, "nests more than {} functions deep");
            check(size.runs, limits::runs, statement, "starts more than {} calls and tasks");
            check(size.statements, limits::statements, statement, "runs more than {} statements");
            check(size.printed_bytes, limits::printed_bytes, statement,
                  "prints more than {} bytes");
        }
        path_.pop_back();
        function.runs = size.runs;
        sizes_[index] = size;
        return size;
    }

private:
    void add(Size& size, Statement& statement) {
        size.statements += 1;
        size.printed_bytes += statement.text.size();
        if (!statement.starts_a_run()) return;
        refuse_recursion(statement);
        if (path_.size() == limits::depth) {
            refuse(statement, fmt::format("`{}` nests more than {} functions deep, the limit",
                                          path_.front(), limits::depth));
        }
        const Size inner = size_of(statement.function);
        statement.run_offset = size.runs;
        size.runs += inner.runs;
        size.statements += inner.statements;
        size.printed_bytes += inner.printed_bytes;
        size.depth = std::max(size.depth, inner.depth + 1);
    }

    void refuse_recursion(const Statement& statement) const {
        const std::string_view name = program_.functions[statement.function].name;
        const auto first = std::ranges::find(path_, name);
        if (first == path_.end()) return;
        refuse(statement, fmt::format("recursion ({} -> {}) is not allowed: it could never end",
                                      fmt::join(first, path_.end(), " -> "), name));
    }

    void check(std::size_t value, std::size_t limit, const Statement& statement,
               std::string_view excess) const {
        if (value <= limit) return;
        refuse(statement, fmt::format("`{}` {}, the limit", path_.back(),
                                      fmt::format(fmt::runtime(excess), limit)));
    }

    [[noreturn]] void refuse(const Statement& statement, const std::string& cause) const {
        throw ScenarioError(program_.file, {{statement.line, cause}});
    }

    Program& program_;
    std::vector<std::optional<Size>> sizes_;
    std::vector<std::string_view> path_;  // the functions being measured, outermost first
};

}  // namespace

void measure(Program& program) {
    Measurer measurer(program);
    program.runs = measurer.size_of(program.main).runs;
    for (std::size_t index = 0; index < program.functions.size(); ++index) measurer.size_of(index);
}

}  // namespace weft::scenario

#include <weft/scenario/random.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <random>

namespace weft::scenario {
namespace {

constexpr std::size_t most_runs = 14;

class Generator {
public:
    Generator(std::uint32_t seed, Millis grid) : random_(seed), grid_(grid) {}

    // Each function may start those written before it, and the last is main.
    std::string program() {
        cancels_ = one_in(3);
        timed_ = !one_in(4);
        const std::size_t count = 3 + below(4);
        for (std::size_t index = 0; index < count; ++index) function(index + 1 == count);
        return text_;
    }

private:
    struct Open {
        std::string name;
        bool spawned = false;
    };

    // The distributions of <random> differ between libraries; its engines do not.
    std::size_t below(std::size_t limit) { return random_() % limit; }
    bool one_in(std::size_t count) { return below(count) == 0; }
    Millis duration(std::size_t most) { return grid_ * static_cast<Millis>(1 + below(most)); }

    void write(const std::string& statement) { text_ += "  " + statement + "\n"; }
    void say(std::string_view how) { write(fmt::format("{} {}.{}", how, name_, ++labels_)); }

    void function(bool main) {
        name_ = main ? "main" : fmt::format("f{}", runs_of_.size());
        text_ += fmt::format("{}fn {}\n", text_.empty() ? "" : "\n", name_);
        open_.clear();
        labels_ = 0;
        runs_ = 1;
        if (one_in(3)) say("finally");
        for (std::size_t left = main ? 5 + below(6) : below(6); left > 0; --left) {
            statement();
            if (one_in(2)) say("print");
        }
        while (!open_.empty() && !one_in(5)) wait();
        if (one_in(main ? 20 : 7)) return end_with("throw");
        if (main && timed_ && one_in(2)) write(fmt::format("sleep {}", duration(7)));
        end_with(fmt::format("print {}.end", name_));
    }

    void end_with(const std::string& statement) {
        write(statement);
        runs_of_.push_back(runs_);
    }

    void statement() {
        const std::size_t roll = below(20);
        if (roll < 9 && start()) return;
        if (roll >= 9 && roll < 13 && !open_.empty()) return wait();
        if (roll >= 11 && roll < 16 && cancels_ && cancel()) return;
        if (roll == 16) return say("finally");
        if (!timed_ || one_in(3)) return write(one_in(12) ? "sleep 0" : "yield");
        if (one_in(6)) return write(fmt::format("block {}", duration(4)));
        write(fmt::format("sleep {}", duration(7)));
    }

    bool start() {
        if (runs_of_.empty()) return false;
        const std::size_t callee = below(runs_of_.size());
        if (runs_ + runs_of_[callee] > most_runs) return false;
        open_.push_back({fmt::format("v{}", runs_), one_in(2)});
        runs_ += runs_of_[callee];
        write(fmt::format("{} = {} f{}", open_.back().name, open_.back().spawned ? "spawn" : "call",
                          callee));
        return true;
    }

    bool cancel() {
        const auto task = std::ranges::find_if(open_, &Open::spawned);
        if (task != open_.end()) write("cancel " + task->name);
        return task != open_.end();
    }

    void wait() {
        std::string statement = one_in(2) ? "try " : "";
        std::size_t operands = 1;
        if (open_.size() > 1 && !one_in(3)) {
            statement += one_in(2) ? "all" : "race";
            operands = 2 + below(open_.size() - 1);
        } else {
            statement += timed_ && one_in(3) ? fmt::format("timeout {}", duration(7)) : "await";
        }
        for (; operands > 0; --operands) {
            const auto operand = open_.begin() + static_cast<std::ptrdiff_t>(below(open_.size()));
            statement += " " + operand->name;
            open_.erase(operand);
        }
        write(statement);
    }

    std::mt19937 random_;
    Millis grid_;
    bool cancels_ = false;
    bool timed_ = false;  // without time, only the order of the queues shows
    std::string text_;
    std::vector<std::size_t> runs_of_;  // by function

    // Of the function being written.
    std::string name_;
    std::vector<Open> open_;  // its variables that are not yet waited for
    std::size_t labels_ = 0;
    std::size_t runs_ = 0;
};

}  // namespace

std::string random_scenario(std::uint32_t seed, Millis grid) {
    return Generator(seed, grid).program();
}

}  // namespace weft::scenario

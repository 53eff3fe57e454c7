#include <fmt/core.h>

#include <weft/actor.hpp>
#include <weft/run.hpp>

using namespace weft;
using Table = Frozen<std::vector<int>>;

Coro<Table> edit(std::string text, std::unique_ptr<int> box, Table table) {
    text += " by actor";
    fmt::print("actor has {} and {}\n", text, *box);
    co_return table;
}

Coro<> parent() {
    std::string text = "draft";
    auto box = std::make_unique<int>(7);
    const std::unique_ptr<int>& my_box = box;
    const Table table(std::vector<int>(1000));

    Coro<Table> editing = actor(edit, text, std::move(box), table);
    text += " by parent";
    fmt::print("parent has {}\n", my_box ? "the box" : "nothing");
    const Table returned = co_await editing;
    fmt::print("parent has {}\n", text);
    fmt::print("{}\n", &*returned == &*table ? "one table" : "two tables");
}

int main() {
    run(parent());
}

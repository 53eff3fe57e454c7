#include <weft/semantics.hpp>

#include <weft/semantics/interpreter.hpp>

#include <stdexcept>

namespace weft::semantics {

scenario::Result run_model(const scenario::Program& program, std::string_view runtime) {
    const Model model = [&](Chance& chance) {
        if (runtime == "node") return run_node(program, chance);
        if (runtime == "asyncio") return run_asyncio(program, chance);
        if (runtime == "tokio") return run_tokio(program, chance);
        throw std::invalid_argument("there is no model of " + std::string(runtime));
    };
    Chance no_detours;
    scenario::Result result = model(no_detours);
    if (auto race = find_race(model, result, no_detours.forks)) result.races.push_back(*race);
    return result;
}

}  // namespace weft::semantics

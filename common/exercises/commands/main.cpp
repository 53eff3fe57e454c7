// weft-exercises COMMAND [ARGUMENTS]: the weft command hands over to it.
#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include <exercises/workspace.hpp>

#include "commands.hpp"

namespace weft::exercises {

unsigned core_count() {
    return std::max(1U, std::thread::hardware_concurrency());
}

Learner::Learner()
    : checkout(Checkout::current()),
      course(checkout.root()),
      progress(checkout, course, {.jobs = core_count(), .look_for_traps = true}) {
    for (const std::string& chapter : course.chapter_names()) write_editor_flags(course, chapter);
}

const Exercise& Learner::pick(const std::string& choice) {
    const auto exercises = course.select(choice);
    if (exercises.empty()) throw NoSuchExercise("there are no exercises there. See: ./weft list");
    if (exercises.size() == 1) return *exercises[0];
    for (const Exercise* exercise : exercises) {
        if (!is_done(progress.outcome(*exercise))) return *exercise;
    }
    return *exercises.back();
}

int run_command(Flags& flags, Call call, const std::function<int()>& work) {
    return flags.run(call.argc, call.argv, [&] {
        try {
            return work();
        } catch (const NoSuchExercise& fault) {
            throw UsageError(fault.what());
        }
    });
}

}  // namespace weft::exercises

int main(int argc, char** argv) {
    using namespace weft::exercises;
    const std::map<std::string, int (*)(Call)> commands{
        {"list", list_command},         {"check", check_command},       {"watch", watch_command},
        {"hint", hint_command},         {"solution", solution_command}, {"reset", reset_command},
        {"assemble", assemble_command}, {"generate", generate_command}, {"verify", verify_command}};
    const auto command = commands.find(argc > 1 ? argv[1] : "");
    if (command != commands.end()) return command->second({argc - 1, argv + 1});
    fmt::print(stderr, "This program is a part of the weft command. See: weft --help\n");
    return 2;
}

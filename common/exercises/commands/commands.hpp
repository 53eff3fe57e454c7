// The weft commands that deal with exercises. Each returns an exit code.
#pragma once

#include <exercises/progress.hpp>
#include <weft/flags.hpp>

namespace weft::exercises {

struct Call {
    int argc = 0;
    const char* const* argv = nullptr;
};

// The course in the current checkout, as a learner meets it.
struct Learner {
    Learner();

    // The one exercise that `choice` names. For a chapter or "", the first unsolved one there.
    const Exercise& pick(const std::string& choice);

    Checkout checkout;
    Course course;
    Progress progress;
};

// As Flags::run, and the name of an exercise that does not exist is a wrong call.
int run_command(Flags& flags, Call call, const std::function<int()>& work);

unsigned core_count();

int list_command(Call call);
int check_command(Call call);
int watch_command(Call call);
int hint_command(Call call);
int solution_command(Call call);
int reset_command(Call call);
int assemble_command(Call call);
int generate_command(Call call);
int verify_command(Call call);

}  // namespace weft::exercises

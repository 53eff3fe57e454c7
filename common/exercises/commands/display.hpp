// What a learner is shown, the same in `weft watch` as in the single commands.
#pragma once

#include "commands.hpp"

namespace weft::exercises {

// In the colour of the outcome, if standard output is a terminal and NO_COLOR is not set.
std::string painted(const std::string& text, Outcome outcome);

// One word for a list: solved, todo, failing or skipped.
std::string status_of(Outcome outcome);

std::string progress_bar(std::size_t solved, std::size_t total);

void show_task(const Chapter& chapter, const Exercise& exercise);
void show_verdict(const Checkout& checkout, const Exercise& exercise, const Verdict& verdict);
void show_next_hint(Learner& learner, const Exercise& exercise);
void show_list(Learner& learner, const std::vector<const Exercise*>& exercises);
int show_timeline(Learner& learner, const Exercise& exercise, const std::string& file);

}  // namespace weft::exercises

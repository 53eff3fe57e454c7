// The commands that have a file of their own. Each returns an exit code.
#pragma once

#include <weft/checkout.hpp>

namespace weft {

int doctor();

// Builds and runs the test programs that are named, or all of them.
int run_suite(const std::string& preset, const Arguments& names);

int package();
int new_workspace(const std::filesystem::path& folder);

// The course's sources: the checkout, or else those of the installed copy, which are read-only.
std::filesystem::path course_folder();
// The folder of the book's site, which is built first if need be.
std::filesystem::path ready_book();
// For an installed copy: inside a workspace, it becomes that workspace's own command.
void enter_workspace_if_in_one(const Arguments& arguments);

}  // namespace weft

// Prints a report on SIGQUIT, whatever the program is doing, and lets the program go on.
#pragma once

#include <chrono>
#include <string>

namespace weft {

// It may allocate and take locks. `asked_for` is false if the signal came from report_after.
using MakeReport = std::string (*)(bool asked_for);

void report_on_sigquit(MakeReport make);

// Sends the signal once `delay` has passed, in place of any that is due. Zero sends none.
void report_after(std::chrono::seconds delay);

}  // namespace weft

// Gets the /info server's file ready, before any loop runs.
#pragma once

#include <filesystem>

#include <weft/posix.hpp>

namespace weft::info {

// Opens the file for appending, or makes it. It stays locked against other processes until it is
// closed. A last line that has no newline, as a crash may leave, is given one; nothing is removed.
posix::Fd open_records(const std::filesystem::path& path);

}  // namespace weft::info

// Gets the /info server's file ready, before any loop runs.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include <weft/posix.hpp>

namespace weft::info {

// Opens the file for appending, or makes it. It stays locked against other processes until it is
// closed. A last line that has no newline, as a crash may leave, is given one; nothing is removed.
// It will then look like a whole record, so `warn` is first told where it is.
posix::Fd open_records(const std::filesystem::path& path,
                       const std::function<void(const std::string&)>& warn);

}  // namespace weft::info

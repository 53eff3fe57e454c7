#include <weft/file.hpp>

#include <weft/io_wait.hpp>

namespace weft {
namespace {

using Kind = Request::Kind;

Coro<> without_result(Coro<std::size_t> call) {
    co_await call;
}

}  // namespace

Coro<File> File::open(std::string path, int flags, std::source_location where) {
    const Request request{.kind = Kind::open,
                          .data = path.c_str(),
                          .size = static_cast<std::size_t>(flags | O_CLOEXEC)};
    const long result = co_await IoWait(request, where);
    if (result < 0) throw_system_error(static_cast<int>(-result), "open " + path);
    File file;
    file.descriptor_ = Descriptor(static_cast<int>(result), IoDriver::current().kernel());
    co_return file;
}

Coro<std::size_t> File::read(std::span<char> buffer, std::int64_t offset,
                             std::source_location where) const {
    return descriptor_.operate(
        {.kind = Kind::read, .data = buffer.data(), .size = buffer.size(), .offset = offset},
        where);
}

Coro<> File::write_all(std::string_view bytes, std::int64_t offset,
                       std::source_location where) const {
    return descriptor_.operate_on_all(
        {.kind = Kind::write, .data = bytes.data(), .size = bytes.size(), .offset = offset}, where);
}

Coro<> File::sync(std::source_location where) const {
    return without_result(descriptor_.operate({.kind = Kind::sync}, where));
}

}  // namespace weft

// A program's command line. CLI11 does the work, in one source file because it is slow to compile.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace weft {

// A wrong call, as against a failure of the work.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// A name that starts with "--" is an option; any other is a positional argument. Each variable
// holds its default on entry.
class Flags {
public:
    Flags(const std::string& program, const std::string& description);
    ~Flags();

    void add(const std::string& name, bool& value, const std::string& help);
    void add(const std::string& name, std::string& value, const std::string& help);
    void add(const std::string& name, std::vector<std::string>& values, const std::string& help);
    void add(const std::string& name, std::string& value, const std::vector<std::string>& choices,
             const std::string& help);
    void add(const std::string& name, int& value, int least, int most, const std::string& help);
    void add(const std::string& name, double& value, double least, double most,
             const std::string& help);

    // Reads the command line, calls `work` and returns the exit code: that of `work`, 0 after
    // --help, 2 for a wrong call or a UsageError, and 1 for any other exception, which it prints.
    int run(int argc, const char* const* argv, const std::function<int()>& work);

private:
    struct Parser;
    std::unique_ptr<Parser> parser_;
};

}  // namespace weft

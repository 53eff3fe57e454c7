// The checkout that the weft command works in, and how programs are built there.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace weft {

using Arguments = std::vector<std::string>;

class Checkout {
public:
    explicit Checkout(std::filesystem::path root) : root_(std::move(root)) {}

    // The one that WEFT_SOURCE_DIR names, as the weft script sets it. Throws if there is none.
    static Checkout current();
    static bool is_set();

    [[nodiscard]] const std::filesystem::path& root() const { return root_; }
    [[nodiscard]] std::filesystem::path build_folder(const std::string& preset) const;

    // Brings the targets up to date, with progress on standard error. Throws if that fails.
    void build(const std::string& preset, const Arguments& targets) const;

private:
    std::filesystem::path root_;
};

// The folder that holds an installed copy's bin/.
std::filesystem::path install_prefix();

// The path of one of weft's programs. In a checkout it is built first. An installed copy has its
// programs in libexec/weft.
std::string ready_program(const std::string& name, const std::string& preset = "release");

}  // namespace weft

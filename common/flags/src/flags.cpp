#include <weft/flags.hpp>

#include <fmt/core.h>
#include <CLI/CLI.hpp>

#include <cmath>

namespace weft {

struct Flags::Parser : CLI::App {
    using CLI::App::App;
};

Flags::Flags(const std::string& program, const std::string& description)
    : parser_(std::make_unique<Parser>(description, program)) {}

Flags::~Flags() = default;

void Flags::add(const std::string& name, bool& value, const std::string& help) {
    parser_->add_flag(name, value, help);
}

void Flags::add(const std::string& name, std::string& value, const std::string& help) {
    parser_->add_option(name, value, help)->capture_default_str();
}

void Flags::add(const std::string& name, std::vector<std::string>& values,
                const std::string& help) {
    parser_->add_option(name, values, help)->allow_extra_args(!name.starts_with("--"));
}

void Flags::add(const std::string& name, std::string& value,
                const std::vector<std::string>& choices, const std::string& help) {
    parser_->add_option(name, value, help)
        ->transform(CLI::IsMember(choices, CLI::ignore_case))
        ->capture_default_str();
}

void Flags::add(const std::string& name, int& value, int least, int most, const std::string& help) {
    parser_->add_option(name, value, help)->check(CLI::Range(least, most))->capture_default_str();
}

void Flags::add(const std::string& name, double& value, double least, double most,
                const std::string& help) {
    const auto is_number = [](const std::string& text) -> std::string {
        return std::isnan(std::strtod(text.c_str(), nullptr)) ? text + " is not a number" : "";
    };
    parser_->add_option(name, value, help)
        ->check(is_number)
        ->check(CLI::Range(least, most))
        ->capture_default_str();
}

int Flags::run(int argc, const char* const* argv, const std::function<int()>& work) {
    const std::string& program = parser_->get_name();
    try {
        parser_->parse(argc, argv);
        return work();
    } catch (const CLI::CallForHelp&) {
        fmt::print("{}", parser_->help());
        return 0;
    } catch (const CLI::ParseError& error) {
        fmt::print(stderr, "{0}: {1}\nSee: {0} --help\n", program, error.what());
        return 2;
    } catch (const UsageError& error) {
        fmt::print(stderr, "{}: {}\n", program, error.what());
        return 2;
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}: {}\n", program, error.what());
        return 1;
    }
}

}  // namespace weft

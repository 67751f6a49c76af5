#pragma once

#include <reprise/core/function_ref.hpp>

#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// NOLINTNEXTLINE(readability-identifier-naming)
namespace CLI {
class App;
} // namespace CLI

namespace reprise {

/// The exit status of every game and command.
enum ExitStatus : int { exit_success = 0, exit_check_failed = 1, exit_bad_input = 2 };

/// Describes a command or a subcommand. Variables given to it are set while parsing, so they must outlive that.
class Command {
public:
    /// Takes a value as typed. It may throw an `Error`, to which the option's name is added.
    using Reader = std::function<void(const std::string& value)>;

    Command subcommand(const std::string& name, const std::string& summary);
    /// A required positional argument, such as "FILE".
    Command& argument(const std::string& name, std::string& value, const std::string& help);
    Command& argument(const std::string& name, std::uint64_t& value, const std::string& help);
    /// Any further arguments; after `--`, they may look like options.
    Command& rest(const std::string& name, std::vector<std::string>& values, const std::string& help);
    /// An option with a value: `option("-o,--output", "FILE", output, "where to write")`.
    Command& option(const std::string& names, const std::string& value_name, std::string& value,
                    const std::string& help);
    Command& option(const std::string& names, const std::string& value_name, std::optional<std::uint64_t>& value,
                    const std::string& help);
    Command& option(const std::string& names, const std::string& value_name, Reader read, const std::string& help);
    Command& flag(const std::string& names, bool& value, const std::string& help);
    /// A switch: `read` gets "true", or what follows an equals sign.
    Command& flag(const std::string& names, Reader read, const std::string& help);
    /// Puts the options that follow under this heading in the help.
    Command& heading(const std::string& title);
    /// Adds a line to the end of the help.
    Command& example(const std::string& line);
    /// What to do when this command was chosen. It returns the exit status, and lives as long as the command line.
    Command& action(std::function<int()> run);

private:
    friend class CommandLine;
    Command(CLI::App& app, int& status) : app_(&app), status_(&status) {}

    CLI::App* app_;
    int* status_;
};

/// A program's flags and subcommands. This is the one user of CLI11, which is slow to compile.
class CommandLine {
public:
    /// A `version` that is not empty adds `--version`.
    CommandLine(const std::string& program, const std::string& summary, const std::string& version = {});
    ~CommandLine();

    Command root() { return {*app_, status_}; }
    /// Parses, and runs the chosen action or prints the help. Returns the exit status; bad usage throws an `Error`.
    int run(int argc, const char* const* argv);

private:
    std::unique_ptr<CLI::App> app_;
    int status_ = exit_success;
};

/// Prints the error that ends a program, and returns `exit_bad_input`.
int report_error(const std::exception& error);
/// Returns what `program` does, or else reports what it throws.
int report_errors(FunctionRef<int()> program);

/// A number in decimal digits. Throws an `Error` for anything else.
std::uint64_t whole_number(std::string_view text);

} // namespace reprise

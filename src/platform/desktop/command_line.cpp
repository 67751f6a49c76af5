#include "platform/command_line.hpp"

#include "core/internal.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace reprise {
namespace {

/// The innermost subcommand that the user named, short of a mistyped one: in "mpa info", "info" is not meant alone.
const CLI::App& innermost_command(const CLI::App& app) {
    const std::vector<std::string> stray = app.remaining();
    const bool mistyped = !stray.empty() && !stray.front().starts_with('-');
    return mistyped || app.get_subcommands().empty() ? app : innermost_command(*app.get_subcommands().front());
}

std::string full_name(const CLI::App& app) {
    return app.get_parent() ? full_name(*app.get_parent()) + " " + app.get_name() : app.get_name();
}

std::vector<std::string> subcommand_names(const CLI::App& app) {
    std::vector<std::string> names;
    for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
    return names;
}

std::vector<std::string> option_names(const CLI::App& app) {
    std::vector<std::string> names;
    for (const CLI::Option* option : app.get_options()) {
        for (const std::string& name : option->get_lnames()) names.push_back("--" + name);
    }
    return names;
}

/// Says what is wrong with a word that `app` could not place.
std::string describe_stray_word(const CLI::App& app, const std::string& word) {
    if (word.starts_with('-')) {
        const std::string flag = word.substr(0, word.find('='));
        return fmt::format("no flag named \"{}\"{}", flag, nearest_hint(flag, option_names(app)));
    }
    const std::vector<std::string> commands = subcommand_names(app);
    if (commands.empty()) return fmt::format("unexpected argument \"{}\"", word);
    return fmt::format("no command named \"{}\"{}", word, nearest_hint(word, commands));
}

CLI::callback_t value_callback(const std::string& names, Command::Reader read) {
    return [names, read = std::move(read)](const CLI::results_t& values) {
        try {
            if (values.size() > 1) fail("it is given more than once");
            // Otherwise `--trace --headless` would write a file named "--headless".
            if (values.front().starts_with("--")) fail("a value must come before {}", values.front());
            read(values.front());
        } catch (const Error& error) {
            fail("{}: {}", names, error.what());
        }
        return true;
    };
}

} // namespace

Command Command::subcommand(const std::string& name, const std::string& summary) {
    app_->require_subcommand(1);
    CLI::App* command = app_->add_subcommand(name, summary);
    command->require_subcommand(0, 1)->footer("")->group("Commands");
    return {*command, *status_};
}

Command& Command::argument(const std::string& name, std::string& value, const std::string& help) {
    option(name, "", value, help);
    app_->get_option(name)->required();
    return *this;
}

Command& Command::argument(const std::string& name, std::uint64_t& value, const std::string& help) {
    option(name, "", [&value](const std::string& text) { value = whole_number(text); }, help);
    app_->get_option(name)->required();
    return *this;
}

Command& Command::rest(const std::string& name, std::vector<std::string>& values, const std::string& help) {
    const auto take = [&values](const CLI::results_t& given) {
        values = given;
        return true;
    };
    app_->add_option(name, take, help)->expected(1, -1)->allow_extra_args();
    return *this;
}

Command& Command::option(const std::string& names, const std::string& value_name, Reader read,
                         const std::string& help) {
    app_->add_option(names, value_callback(names, std::move(read)), help)
        ->type_name(value_name)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    return *this;
}

Command& Command::flag(const std::string& names, bool& value, const std::string& help) {
    app_->add_flag_callback(names, [&value] { value = true; }, help);
    return *this;
}

Command& Command::flag(const std::string& names, Reader read, const std::string& help) {
    app_->add_flag(names, help)->each(std::move(read));
    return *this;
}

Command& Command::heading(const std::string& title) {
    app_->option_defaults()->group(title);
    return *this;
}

Command& Command::example(const std::string& line) {
    const std::string footer = app_->get_footer();
    app_->footer((footer.empty() ? "Examples:" : footer) + "\n  " + line);
    return *this;
}

Command& Command::action(std::function<int()> run) {
    app_->callback([status = status_, run = std::move(run)] { *status = run(); });
    return *this;
}

CommandLine::CommandLine(const std::string& program, const std::string& summary, const std::string& version)
    : app_(std::make_unique<CLI::App>(summary, program)) {
    // On Windows, CLI11 would take a path that begins with a slash for a flag.
    app_->allow_windows_style_options(false);
    app_->set_help_flag("-h,--help", "show this help");
    if (!version.empty()) app_->set_version_flag("--version", program + " " + version)->description("show the version");
}

CommandLine::~CommandLine() = default;

int CommandLine::run(int argc, const char* const* argv) {
    try {
        app_->parse(argc, argv);
    } catch (const CLI::Success& request) {
        return app_->exit(request);
    } catch (const CLI::ParseError& error) {
        const CLI::App& command = innermost_command(*app_);
        std::vector<std::string> stray = app_->remaining(true);
        std::erase(stray, "--");
        fail("{}\nSee \"{} --help\".", stray.empty() ? error.what() : describe_stray_word(command, stray.front()),
             full_name(command));
    }
    return status_;
}

} // namespace reprise

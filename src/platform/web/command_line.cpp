// The page gives each parameter of its address as "--name" or "--name=value", so there is nothing to parse.
#include "platform/command_line.hpp"

#include "core/internal.hpp"

#include <algorithm>
#include <utility>

/// Stands in for CLI11's class, which would be a tenth of a player's download.
class CLI::App {
public:
    struct Option {
        std::string name;
        bool takes_value = false;
        reprise::Command::Reader read;
        bool given = false;
    };

    std::vector<Option> options;
    std::function<int()> action;
};

namespace reprise {

Command& Command::option(const std::string& names, const std::string&, Reader read, const std::string&) {
    app_->options.push_back({names, true, std::move(read)});
    return *this;
}

Command& Command::flag(const std::string& names, Reader read, const std::string&) {
    app_->options.push_back({names, false, std::move(read)});
    return *this;
}

Command& Command::flag(const std::string& names, bool& value, const std::string& help) {
    return flag(names, [&value](const std::string& text) { value = text != "false" && text != "0"; }, help);
}

Command& Command::heading(const std::string&) { return *this; }
Command& Command::example(const std::string&) { return *this; }

Command& Command::action(std::function<int()> run) {
    app_->action = std::move(run);
    return *this;
}

CommandLine::CommandLine(const std::string&, const std::string&, const std::string&)
    : app_(std::make_unique<CLI::App>()) {}
CommandLine::~CommandLine() = default;

int CommandLine::run(int argc, const char* const* argv) {
    for (int i = 1; i < argc; ++i) {
        const std::string word = argv[i];
        const std::size_t equals = word.find('=');
        const std::string name = word.substr(0, equals);
        const auto option = std::ranges::find(app_->options, name, &CLI::App::Option::name);
        if (option == app_->options.end())
            fail("no flag named \"{}\"{}", name, nearest_hint(name, app_->options, &CLI::App::Option::name));
        try {
            if (std::exchange(option->given, true)) fail("it is given more than once");
            if (equals != word.npos) {
                option->read(word.substr(equals + 1));
            } else if (!option->takes_value) {
                option->read("true");
            } else {
                if (++i == argc) fail("it needs a value");
                option->read(argv[i]);
            }
        } catch (const Error& error) {
            fail("{}: {}", name, error.what());
        }
    }
    return app_->action();
}

} // namespace reprise

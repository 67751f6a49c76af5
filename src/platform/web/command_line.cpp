// The page gives each parameter of its address as "--name" or "--name=value", so there is nothing to parse.
#include "platform/command_line.hpp"

#include "core/internal.hpp"

#include <emscripten.h>

#include <algorithm>
#include <utility>

// clang-format off
EM_JS_DEPS(command_line, "$UTF8ToString");
EM_JS(void, reprise_describe_game, (const char* title), { Module.page.describeGame(UTF8ToString(title)); });
EM_JS(void, reprise_describe_flag, (const char* heading, const char* name, const char* value_name), {
    Module.page.describeFlag(UTF8ToString(heading), UTF8ToString(name), UTF8ToString(value_name));
});
// clang-format on

/// Stands in for CLI11's class, which would be a tenth of a player's download.
class CLI::App {
public:
    struct Option {
        std::string heading;
        std::string name;
        /// Empty for a switch.
        std::string value_name;
        reprise::Command::Reader read;
        bool given = false;
    };

    std::string summary;
    std::string heading;
    std::vector<Option> options;
    std::function<int()> action;
};

namespace reprise {

Command& Command::option(const std::string& names, const std::string& value_name, Reader read, const std::string&) {
    app_->options.push_back({app_->heading, names, value_name, std::move(read)});
    return *this;
}

Command& Command::flag(const std::string& names, Reader read, const std::string&) {
    app_->options.push_back({app_->heading, names, "", std::move(read)});
    return *this;
}

Command& Command::flag(const std::string& names, bool& value, const std::string& help) {
    return flag(names, [&value](const std::string& text) { value = text != "false" && text != "0"; }, help);
}

Command& Command::heading(const std::string& title) {
    app_->heading = title;
    return *this;
}

Command& Command::example(const std::string&) { return *this; }

Command& Command::action(std::function<int()> run) {
    app_->action = std::move(run);
    return *this;
}

CommandLine::CommandLine(const std::string&, const std::string& summary, const std::string&)
    : app_(std::make_unique<CLI::App>()) {
    app_->summary = summary;
}

CommandLine::~CommandLine() = default;

int CommandLine::run(int argc, const char* const* argv) {
    // What writes the game's page asks this, in cmake/ship/web/describe.mjs.
    if (argc == 2 && argv[1] == std::string_view{"--describe"}) {
        reprise_describe_game(app_->summary.c_str());
        for (const CLI::App::Option& option : app_->options)
            reprise_describe_flag(option.heading.c_str(), option.name.c_str(), option.value_name.c_str());
        return exit_success;
    }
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
            } else if (option->value_name.empty()) {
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

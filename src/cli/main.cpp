#include "cli/commands.hpp"

#include <vector>

int main(int argc, char** argv) {
    return reprise::report_errors([&] {
        reprise::CommandLine line{"reprise", "Tools for games made with Reprise.", REPRISE_VERSION};
        reprise::Command root = line.root();
        reprise::cli::add_new(root);
        reprise::cli::add_info(root);
        reprise::cli::add_diff(root);
        reprise::cli::add_compare(root);
        reprise::cli::add_pack(root);
        reprise::cli::add_formats(root);
        reprise::cli::add_ship(root);
        reprise::cli::add_icon(root);
        reprise::cli::add_trace(root);
        reprise::cli::add_hunt(root);
        reprise::cli::add_shrink(root);
        reprise::cli::add_check(root);
        reprise::cli::add_extract(root);
        reprise::cli::add_map(root);
        reprise::cli::add_sheet(root);
        root.example("reprise new my_game");
        root.example("reprise ship my_game --target windows");
        root.example("reprise COMMAND --help");

        std::vector<const char*> words(argv, argv + argc);
        if (argc > 1 && std::string_view{words[1]} == "help") {
            words.erase(words.begin() + 1);
            words.push_back("--help");
        }
        return line.run(static_cast<int>(words.size()), words.data());
    });
}

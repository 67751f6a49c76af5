#include "cli/commands.hpp"

int main(int argc, char** argv) {
    return reprise::report_errors([&] {
        reprise::CommandLine line{"reprise", "Tools for games made with Reprise.", REPRISE_VERSION};
        reprise::Command root = line.root();
        root.example("reprise COMMAND --help");
        return line.run(argc, argv);
    });
}

// What our maths costs physics. A program has one sine, so the sides are two programs, and their instructions are
// counted.
#include "../suite.hpp"

#include "os/internal.hpp"

namespace reprise::bench {
namespace {

double instructions(const std::string& side, const std::string& scene) {
    const ScratchFolder folder;
    const std::string program = (program_file().parent_path() / ("maths_scenes_" + side)).string();
    ChildProcess process{{"valgrind", "--tool=callgrind", "--callgrind-out-file=" + folder / "counts", program, scene},
                         folder / "log"};
    const bool succeeded = process.wait().succeeded();
    const std::string log = log_tail(folder / "log"), marker = "Collected : ";
    if (!succeeded || log.find(marker) == std::string::npos) fail("valgrind did not count {}:\n{}", program, log);
    return std::stod(log.substr(log.find(marker) + marker.size()));
}

std::string cost_of(const std::string& scene) {
    const double with_ours = instructions("ours", scene), with_system = instructions("system", scene);
    return fmt::format(
        "300 steps of bare Box2D: {:.0f} million instructions with our maths, {:.3f} times as many as with "
        "the C library's",
        with_ours / 1e6, with_ours / with_system);
}

} // namespace

void add_rows(Suite& suite) {
    for (const std::string scene : {"pile", "ropes"})
        suite.add_figure("maths/" + scene, [scene] { return cost_of(scene); });
}

} // namespace reprise::bench

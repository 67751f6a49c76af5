#include "cli/commands.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/core/json.hpp>
#include <reprise/sprite/sheet.hpp>

#include <fmt/format.h>

namespace reprise::cli {
namespace {

struct SheetSummary {
    int frames = 0, tags = 0;
    std::int64_t total_ms = 0;
    std::vector<std::string> tag_names{};
    std::vector<std::string> slice_names{};
};

SheetSummary summarize_sheet(const SpriteSheet& sheet) {
    SheetSummary summary{static_cast<int>(sheet.frames.size()), static_cast<int>(sheet.tags.size())};
    for (const SheetFrame& frame : sheet.frames) summary.total_ms += frame.milliseconds;
    for (const SheetTag& tag : sheet.tags) summary.tag_names.push_back(tag.name);
    for (const SheetSlice& slice : sheet.slices) summary.slice_names.push_back(slice.name);
    return summary;
}

} // namespace

void add_sheet(Command& root) {
    const auto file = std::make_shared<std::string>();
    Command command = root.subcommand("sheet", "describe a sprite sheet");
    const auto add = [&](const char* name, const char* summary, const char* example, auto describe) {
        command.subcommand(name, summary)
            .argument("FILE", *file, "an Aseprite file, a JSON or XML atlas, or a .sheet file")
            .example(example)
            .action([file, describe] {
                const Assets assets;
                fmt::print("{}\n", to_json(describe(assets.get(assets.open<SpriteSheet>(*file)))));
                return exit_success;
            });
    };
    add("info", "print its frames, tags and length as JSON", "reprise sheet info hero.json", summarize_sheet);
    add("frames", "print its frames' names as a JSON list", "reprise sheet frames atlas.xml",
        [](const SpriteSheet& sheet) { return sheet.frame_names; });
}

} // namespace reprise::cli

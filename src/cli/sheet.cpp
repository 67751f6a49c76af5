#include "cli/commands.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/core/json.hpp>
#include <reprise/sprite/sheet.hpp>

#include <fmt/core.h>

namespace reprise::cli {
namespace {

struct SheetFacts {
    int frames = 0, tags = 0;
    std::int64_t total_ms = 0;
    std::vector<std::string> tag_names{};
    std::vector<std::string> slice_names{};
};

SheetFacts facts_of(const SpriteSheet& sheet) {
    SheetFacts facts{static_cast<int>(sheet.frames.size()), static_cast<int>(sheet.tags.size())};
    for (const SheetFrame& frame : sheet.frames) facts.total_ms += frame.milliseconds;
    for (const SheetTag& tag : sheet.tags) facts.tag_names.push_back(tag.name);
    for (const SheetSlice& slice : sheet.slices) facts.slice_names.push_back(slice.name);
    return facts;
}

} // namespace

void add_sheet(Command& root) {
    const auto file = std::make_shared<std::string>();
    root.subcommand("sheet", "describe a sprite sheet")
        .subcommand("info", "print its frames, tags and length as JSON")
        .argument("FILE", *file, "an Aseprite JSON export, or a .sheet file")
        .example("reprise sheet info hero.json")
        .action([file] {
            const Assets assets;
            fmt::print("{}\n", to_json(facts_of(assets.get(assets.open<SpriteSheet>(*file)))));
            return exit_success;
        });
}

} // namespace reprise::cli

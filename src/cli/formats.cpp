// The loaders themselves tell which readers a file needs, also for the files that it names.
#include "assets/internal.hpp"
#include "audio/internal.hpp"
#include "catalog/internal.hpp"
#include "cli/commands.hpp"
#include "cli/convert.hpp"
#include "os/internal.hpp"

#include <reprise/level/level.hpp>
#include <reprise/sprite/sheet.hpp>
#include <reprise/text/typeface.hpp>

namespace reprise::cli {
namespace {

/// The formats that a loader meets. If the file is meant for it, they count even if it fails, so that it fails alike.
template <class Loader>
detail::FormatSet formats_met(const AssetSource& source, bool is_meant, Loader load) {
    bool counts = true;
    try {
        load(source);
    } catch (const Error&) {
        counts = is_meant;
    }
    const detail::FormatSet formats = detail::take_noted_formats(source);
    return counts ? formats : 0;
}

detail::FormatSet formats_in(const AssetSource& source, AssetKind kind, int depth) {
    detail::FormatSet formats = formats_met(source, kind == AssetKind::image, Pixels::measure);
    // A map or a game's own loader may take a file of no special kind for anything.
    const bool is_any = kind == AssetKind::other || kind == AssetKind::data;
    if (is_any || kind == AssetKind::sheet) formats |= formats_met(source, !is_any, SpriteSheet::load);
    if (is_any || kind == AssetKind::map) formats |= formats_met(source, !is_any, Level::load);
    if (is_any || kind == AssetKind::font) formats |= formats_met(source, !is_any, Typeface::load);
    if (is_any || kind == AssetKind::sound || kind == AssetKind::music)
        formats |= detail::formats_in_sound(source.name(), source.bytes());
    if (detail::is_catalog(source)) formats |= formats_met(source, true, detail::Catalog::load);
    // Its root tells its kind.
    if (lower_case_extension(source.path()) == ".xml") formats |= set_of(detail::OptionalFormat::xml);
    if (kind != AssetKind::demo) return formats;

    converted_recording(
        source, depth, [](std::string_view) -> std::optional<std::string> { return std::nullopt; },
        [&](const AssetSource& file) -> std::optional<std::string> {
            formats |= formats_in(file, classify(file), depth + 1);
            return std::nullopt;
        });
    return formats;
}

struct FormatsRequest {
    std::string assets;
    std::string output;
};

int list_formats(const FormatsRequest& request) {
    if (request.assets.empty() && request.output.empty()) fail("say which assets: reprise formats --assets PATH");
    detail::FormatSet formats = 0;
    const Assets assets = request.assets.empty() ? Assets{} : Assets{request.assets};
    for (const AssetInfo& file : assets.list())
        if_readable(assets, file.path, [&](const AssetSource& source) { formats |= formats_in(source, file.kind, 0); });
    fmt::print("Readers beside those of PNG, WAV and JSON: {}\n", formats == 0 ? "none" : detail::titles_of(formats));
    if (request.output.empty()) return exit_success;

    // A needless write would link the game again.
    const std::string text = detail::linked_formats_source(formats);
    const std::shared_ptr<const FileTree> disk = open_folder("");
    if (!disk->stamp(request.output) || disk->read(request.output) != text) write_file(request.output, text);
    return exit_success;
}

} // namespace

void add_formats(Command& root) {
    const auto request = std::make_shared<FormatsRequest>();
    root.subcommand("formats", "list the readers that assets need, which are all that a game ships with for the web")
        .option("--assets", "PATH", request->assets, "the assets folder, or a pack")
        .option("-o,--output", "FILE", request->output, "also write the C++ file that links just those")
        .example("reprise formats --assets my_game-assets.zip")
        .action([request] { return list_formats(*request); });
}

} // namespace reprise::cli

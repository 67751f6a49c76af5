#include "app/internal.hpp"
#include "assets/internal.hpp"
#include "canvas/internal.hpp"
#include "cli/commands.hpp"
#include "cli/translation/check_catalogs.hpp"
#include "render/internal.hpp"

#include <reprise/canvas/canvas.hpp>
#include <reprise/core/error.hpp>
#include <reprise/platform/offscreen.hpp>
#include <reprise/replay/recording.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace reprise::cli {
namespace {

/// Only the graphics driver can tell whether a shader compiles.
void check_shaders(const Assets& assets, std::vector<std::string>& errors) {
    std::optional<OffscreenContext> context;
    bool knows_es = false;
    for (const AssetInfo& file : assets.list()) {
        if (file.kind != AssetKind::shader || !assets.is_loaded(file.id)) continue;
        try {
            if (!context) {
                context.emplace();
                knows_es = detail::driver_enforces_glsl_es();
                if (!knows_es)
                    detail::internals(assets).warn(
                        "shaders were not checked against GLSL ES 3.00, for this graphics driver "
                        "does not enforce it; run the check on Mesa's driver");
            }
            detail::FrameCanvas canvas(assets, {1, 1});
            const RenderTarget blank{"blank"};
            canvas.draw_to(blank, {}, [] {});
            canvas.set_effect({.shader = Shader{file.id}, .images = {blank.image(), blank.image(), blank.image()}});
            canvas.rect({0, 0, 1, 1}, {});
            Renderer(assets).capture(canvas);
            if (knows_es) detail::expect_glsl_es(assets, Shader{file.id});
        } catch (const Error& error) {
            if (!context)
                return detail::internals(assets).warn(fmt::format("shaders were not compiled: {}", error.what()));
            errors.emplace_back(error.what());
        }
    }
}

std::string counted(std::size_t count, std::string_view thing) {
    return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

int check_assets(const std::string& folder, const std::string& sources) {
    Assets assets = find_assets(folder);
    assets.support<Recording>();
    assets.collect_warnings();
    std::vector<std::string> errors = assets.check();
    check_shaders(assets, errors);
    const CatalogReport catalogs = check_catalogs(assets, folder, sources);
    errors.insert(errors.end(), catalogs.errors.begin(), catalogs.errors.end());
    for (const std::string& message : name_clashes(folder, assets)) detail::internals(assets).warn(message);
    for (const std::string& message : unusable_files(folder, assets)) detail::internals(assets).warn(message);

    // Maps that share a tileset share its warnings.
    std::vector<std::string> warnings = assets.take_warnings();
    std::ranges::sort(warnings);
    warnings.erase(std::unique(warnings.begin(), warnings.end()), warnings.end());
    warnings.insert(warnings.end(), catalogs.warnings.begin(), catalogs.warnings.end());
    for (const std::string& note : catalogs.notes) fmt::print("note: {}\n", note);
    for (const std::string& warning : warnings) fmt::print("warning: {}\n", warning);
    for (const std::string& error : errors) fmt::print("error: {}\n", error);
    const std::size_t others = std::ranges::count(assets.list(), AssetKind::other, &AssetInfo::kind);
    fmt::print("{}: {}, {}\n", counted(assets.list().size() - others + catalogs.files, "asset"),
               counted(errors.size(), "error"), counted(warnings.size(), "warning"));
    return errors.empty() ? exit_success : exit_check_failed;
}

} // namespace

void add_check(Command& root) {
    const auto folder = std::make_shared<std::string>(), sources = std::make_shared<std::string>();
    root.subcommand("check",
                    "load every asset under a folder, and list all errors, unusable files and missing translations")
        .argument("DIR", *folder, "a folder of assets, or a pack")
        .option("--source", "DIR", *sources,
                "the C++ whose texts the catalogs should have; by default the project around DIR")
        .example("reprise check assets")
        .action([folder, sources] { return check_assets(*folder, *sources); });
}

} // namespace reprise::cli

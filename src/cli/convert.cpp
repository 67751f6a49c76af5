#include "cli/convert.hpp"

#include "assets/internal.hpp"
#include "audio/internal.hpp"
#include "core/internal.hpp"
#include "level/internal.hpp"
#include "replay/internal.hpp"
#include "save/internal.hpp"

#include <algorithm>

namespace reprise::cli {
namespace {

/// A file that a world names is a map, whatever its extension.
bool may_be_map(std::string_view text) {
    text = detail::trim_space(text);
    return text.starts_with('<') || text.starts_with('{');
}

bool is_format_1_save(std::string_view bytes) {
    const std::string_view magic = detail::save_kind.magic;
    return bytes.starts_with(magic) && little_endian(bytes, magic.size(), 4) == 1;
}

void expect_portable_demo(const AssetSource& source) {
    Recording demo;
    try {
        demo = Recording::load(source);
    } catch (const Error&) {
        return; // It plays nowhere, and the check of all assets has said so.
    }
    bool has_old_save = is_format_1_save(demo.save);
    for (const auto& [tick, frame] : demo.frames)
        has_old_save |= std::ranges::any_of(frame.slot_files, is_format_1_save, &detail::SlotFile::bytes);
    if (has_old_save) source.fail("the recording holds a save of Reprise 0.1, which only Linux reads; record it again");
    for (const detail::Reload& reload : demo.reloads) {
        for (const auto& version : {reload.first, reload.bytes}) {
            if (!version || !*version) continue;
            const std::string_view bytes = **version;
            const bool has_zstd = may_be_map(bytes) && bytes.find("\"zstd\"") != std::string_view::npos;
            if (has_zstd || detail::mp3_as_vorbis(reload.path, bytes))
                source.fail(fmt::format("the recording holds hot reloaded versions of \"{}\", which only Linux reads; "
                                        "record it again with no edit during the run",
                                        reload.path));
        }
    }
}

std::optional<std::string> convert_source(const AssetSource& source, AssetKind kind) {
    const std::string_view bytes = source.bytes();
    switch (kind) {
    case AssetKind::sound:
    case AssetKind::music: return detail::mp3_as_vorbis(source.name(), bytes);
    case AssetKind::map: return detail::map_without_zstd(source);
    case AssetKind::other: return may_be_map(source.text()) ? detail::map_without_zstd(source) : std::nullopt;
    case AssetKind::demo: expect_portable_demo(source); break;
    case AssetKind::font:
        // FreeType reads these only if it was built with zlib and Brotli.
        if (bytes.starts_with("wOFF") || bytes.starts_with("wOF2"))
            source.fail("it is a WOFF font, which only Linux reads; use the font's TrueType or OpenType file");
        break;
    default: break;
    }
    return std::nullopt;
}

} // namespace

bool needs_conversion(const std::string& target) {
    if (target != "linux" && target != "windows" && target != "web")
        fail("there is no target {:?}; choose linux, windows or web", target);
    return target != "linux";
}

std::optional<std::string> converted_file(const Assets& assets, const AssetInfo& file) {
    std::optional<std::string> converted;
    bool is_readable = false;
    try {
        detail::internals(assets).with_source(file.path, [&](const AssetSource& source) {
            is_readable = true;
            converted = convert_source(source, file.kind);
        });
    } catch (const Error&) {
        // A pointer of Git LFS loads nowhere, and is packed as it is.
        if (is_readable) throw;
    }
    return converted;
}

} // namespace reprise::cli

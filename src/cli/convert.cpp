#include "cli/convert.hpp"

#include "assets/internal.hpp"
#include "audio/internal.hpp"
#include "core/internal.hpp"
#include "level/internal.hpp"
#include "replay/internal.hpp"
#include "save/internal.hpp"
#include "text/internal.hpp"

namespace reprise::cli {
namespace {

using SourceUser = FunctionRef<void(const AssetSource&)>;

/// `read` is to call the function that it is given. An error before that is dropped, and one within it is not.
void use_if_read(FunctionRef<void(SourceUser)> read, SourceUser use) {
    bool is_readable = false;
    try {
        read([&](const AssetSource& source) {
            is_readable = true;
            use(source);
        });
    } catch (const Error&) {
        // A pointer of Git LFS loads nowhere, and is packed as it is.
        if (is_readable) throw;
    }
}

/// A file that a world names is a map, whatever its extension.
bool may_be_map(std::string_view text) {
    text = detail::trim_space(text);
    return text.starts_with('<') || text.starts_with('{');
}

std::optional<std::string> convert_sound(const AssetSource& source, PackTarget target) {
    std::optional<std::string> bytes = detail::module_as_vorbis(source.name(), source.bytes());
    if (!bytes && target >= PackTarget::windows) bytes = detail::mp3_as_vorbis(source.name(), source.bytes());
    if (!bytes && target == PackTarget::web) bytes = detail::as_plain_wav(source.name(), source.bytes());
    return bytes;
}

std::optional<std::string> convert_source(const AssetSource& source, AssetKind kind, PackTarget target, int depth) {
    const bool lacks_zstd = target >= PackTarget::windows;
    switch (kind) {
    case AssetKind::sound:
    case AssetKind::music: return convert_sound(source, target);
    case AssetKind::font: return detail::unwrapped_font(source);
    case AssetKind::image: return target == PackTarget::web ? image_without_odd_exif(source) : std::nullopt;
    case AssetKind::map: return lacks_zstd ? detail::map_without_zstd(source) : std::nullopt;
    case AssetKind::other:
        // Named by its whole path, such a file serves as any kind.
        if (source.bytes().starts_with("wOF")) return detail::unwrapped_font(source);
        if (may_be_map(source.text())) return convert_source(source, AssetKind::map, target, depth);
        return target == PackTarget::web ? detail::as_plain_wav(source.name(), source.bytes()) : std::nullopt;
    case AssetKind::demo:
        return converted_recording(
            source, depth,
            [&](std::string_view save) { return lacks_zstd ? detail::save_without_zstd(save) : std::nullopt; },
            [&](const AssetSource& file) { return convert_source(file, classify(file), target, depth + 1); });
    default: return std::nullopt;
    }
}

} // namespace

PackTarget pack_target_named(const std::string& name) {
    if (name == "linux") return PackTarget::shipped_linux;
    if (name == "windows") return PackTarget::windows;
    if (name == "web") return PackTarget::web;
    fail("there is no target {:?}; choose linux, windows or web", name);
}

std::optional<std::string> converted_file(const Assets& assets, const AssetInfo& file, PackTarget target) {
    std::optional<std::string> converted;
    if_readable(assets, file.path,
                [&](const AssetSource& source) { converted = convert_source(source, file.kind, target, 0); });
    return converted;
}

void if_readable(const Assets& assets, const std::string& path, SourceUser use) {
    use_if_read([&](SourceUser user) { detail::internals(assets).with_source(path, user); }, use);
}

std::optional<std::string> converted_recording(const AssetSource& demo, int depth, SaveConverter convert_save,
                                               SourceConverter convert_file) {
    detail::PinnedFiles files;
    try {
        for (const detail::Reload& reload : Recording::load(demo).reloads) {
            if (reload.first && *reload.first) files.emplace(reload.path, *reload.first);
        }
    } catch (const Error&) {
        return std::nullopt; // It plays nowhere, and the check of all assets says so.
    }
    constexpr int deepest = 8;
    if (depth > deepest) demo.fail(fmt::format("it lies within more than {} other recordings", deepest));

    const auto convert_version = [&](const std::string& path, std::string_view bytes) {
        files[path] = std::make_shared<const std::string>(bytes);
        std::optional<std::string> converted;
        try {
            use_if_read([&](SourceUser user) { with_pinned_source(demo, files, path, user); },
                        [&](const AssetSource& source) { converted = convert_file(source); });
        } catch (const Error& error) {
            demo.fail(fmt::format("it holds a hot reloaded version of {}", error.what()));
        }
        return converted;
    };
    return detail::with_files_replaced(demo.bytes(), demo.name(), {convert_save, convert_version});
}

} // namespace reprise::cli

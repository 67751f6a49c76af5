// The part of Assets that looks names up at run time.
#include "assets/naming.hpp"
#include "assets/state.hpp"
#include "core/internal.hpp"
#include "os/internal.hpp"

#include <algorithm>

namespace reprise {
namespace {

/// How well a name given at run time fits a path: 2 for the whole path, 1 for its end, 0 for not at all.
int match_score(std::string_view name, std::string_view path) {
    for (const std::string_view form : {path, without_extension(path)}) {
        if (form == name) return 2;
        if (form.ends_with(name) && form[form.size() - name.size() - 1] == '/') return 1;
    }
    return 0;
}

/// A path with as much left out as `name` leaves out, so that the two can be compared.
std::string in_form_of(std::string_view name, std::string_view path) {
    if (file_name_of(name) == name) path = file_name_of(path);
    return std::string(without_extension(name) == name ? without_extension(path) : path);
}

/// Any sound file can be played as music, and the other way round.
bool serves_as(const AssetInfo& file, AssetKind wanted) {
    const auto is_audio = [](AssetKind which) { return which == AssetKind::sound || which == AssetKind::music; };
    return file.kind == wanted || wanted == AssetKind::other || (is_audio(file.kind) && is_audio(wanted)) ||
           (wanted == AssetKind::image && is_aseprite_source(file));
}

/// Of the files that fit a name, the one with the highest rank is meant; 0 does not fit. The kind counts first.
int rank_for_name(const AssetInfo& file, std::string_view name, AssetKind wanted) {
    if (!serves_as(file, wanted)) return 0;
    const int fit =
        utf8::is_ascii(file.path) ? match_score(name, file.path) : match_score(name, composed_name(file.path));
    if (fit == 0 || (wanted != AssetKind::other && file.kind != wanted)) return fit;
    return fit + (is_secondary_format(file) ? 2 : 4);
}

template <class... Contents>
AssetKind kind_with_content(std::string_view content) {
    AssetKind kind = AssetKind::other;
    ((content == detail::type_of<Asset<Contents>>().content ? kind = detail::kind_of<Contents> : kind), ...);
    return kind;
}

} // namespace

AssetId Assets::State::find(std::string_view name, AssetKind kind) const {
    if (!cache.path_of(asset_id(name)).empty()) {
        const auto file = std::ranges::lower_bound(classified_files(), name, {}, &AssetInfo::path);
        const bool has_kind = file != files.end() && file->path == name && file->kind != AssetKind::other;
        if (!has_kind || serves_as(*file, kind)) return asset_id(name);
        fail("\"{}\" is of the kind {}, not {}", name, detail::name_of(file->kind), detail::name_of(kind));
    }
    const std::string typed = composed_name(name);
    const AssetInfo *found = nullptr, *tied = nullptr;
    int best = 0;
    for (const AssetInfo& file : classified_files()) {
        const int rank = rank_for_name(file, typed, kind);
        if (rank > best) {
            best = rank;
            found = &file;
            tied = nullptr;
        } else if (found && !tied && rank == best) {
            tied = &file;
        }
    }
    if (tied) fail(R"("{}" fits both "{}" and "{}"; give the whole path)", name, found->path, tied->path);
    if (found) return found->id;

    std::vector<std::string> known;
    for (const AssetInfo& file : classified_files()) {
        if (serves_as(file, kind)) known.push_back(in_form_of(name, file.path));
    }
    fail("no {} named \"{}\"{}", detail::name_of(kind), name, nearest_hint(name, known));
}

std::string Assets::State::name_of(AssetId id) const { return std::string(cache.path_of(id)); }

AssetId Assets::State::id_of(std::string_view name, std::string_view content) const {
    return find(name, kind_with_content<Pixels, SpriteSheet, Typeface, SoundClip, MusicTrack, Level, ShaderSource,
                                        DataFile, Recording>(content));
}

} // namespace reprise

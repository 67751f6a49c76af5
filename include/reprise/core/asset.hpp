#pragma once

#include <cstdint>
#include <string_view>

namespace reprise {

/// Identifies one of a game's asset files. It is a hash of the file's path, so adding or removing other assets does not
/// change it. Zero is no asset.
enum class AssetId : std::uint64_t {};

/// The id of `path`, which is relative to the assets folder and has forward slashes.
constexpr AssetId asset_id(std::string_view path) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char character : path) hash = (hash ^ static_cast<unsigned char>(character)) * 0x100000001b3;
    return AssetId{hash};
}

struct SoundClip;
struct MusicTrack;

namespace detail {

/// Whether a file that loads as a `Content` loads as an `Other` too.
template <class Content, class Other>
inline constexpr bool loads_as = false;
template <>
inline constexpr bool loads_as<SoundClip, MusicTrack> = true;
template <>
inline constexpr bool loads_as<MusicTrack, SoundClip> = true;

} // namespace detail

/// A typed handle to an asset that loads as a `Content`. It is plain data, and empty by default.
template <class Content>
struct Asset {
    AssetId id{};

    constexpr explicit operator bool() const { return id != AssetId{}; }
    /// Any sound can be played as music, and the other way round.
    template <class Other>
        requires detail::loads_as<Content, Other>
    constexpr operator Asset<Other>() const {
        return {id};
    }
    friend constexpr bool operator==(Asset, Asset) = default;
    friend constexpr bool operator<(Asset a, Asset b) { return a.id < b.id; }
};

// What the engine's assets load as; each has a header of its own.
struct Pixels;
struct SpriteSheet;
class Typeface;
struct Level;
struct ShaderSource;
struct DataFile;
struct Recording;

// One of the handle types that "assets.hpp" uses, for each kind of file.
using Image = Asset<Pixels>;
using Sheet = Asset<SpriteSheet>;
using Font = Asset<Typeface>;
using Sound = Asset<SoundClip>;
using Music = Asset<MusicTrack>;
using Map = Asset<Level>;
using Shader = Asset<ShaderSource>;
using Data = Asset<DataFile>;
using Demo = Asset<Recording>;

} // namespace reprise

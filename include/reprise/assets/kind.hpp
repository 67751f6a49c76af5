#pragma once

#include <reprise/core/asset.hpp>

#include <string_view>

namespace reprise {

/// What a file among the assets is for. `other` covers tilesets, templates, notes and the like.
enum class AssetKind { image, sheet, font, sound, music, map, shader, data, demo, other };

namespace detail {

/// The kind's name in lower case.
std::string_view name_of(AssetKind kind);

/// The kind of file that loads as a `Content`.
template <class Content>
inline constexpr AssetKind kind_of = AssetKind::other;
template <>
inline constexpr AssetKind kind_of<Pixels> = AssetKind::image;
template <>
inline constexpr AssetKind kind_of<SpriteSheet> = AssetKind::sheet;
template <>
inline constexpr AssetKind kind_of<Typeface> = AssetKind::font;
template <>
inline constexpr AssetKind kind_of<SoundClip> = AssetKind::sound;
template <>
inline constexpr AssetKind kind_of<MusicTrack> = AssetKind::music;
template <>
inline constexpr AssetKind kind_of<Level> = AssetKind::map;
template <>
inline constexpr AssetKind kind_of<ShaderSource> = AssetKind::shader;
template <>
inline constexpr AssetKind kind_of<DataFile> = AssetKind::data;
template <>
inline constexpr AssetKind kind_of<Recording> = AssetKind::demo;

} // namespace detail
} // namespace reprise

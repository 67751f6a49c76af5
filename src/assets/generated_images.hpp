#pragma once

#include "assets/assets_internals.hpp"

#include <reprise/assets/pixels.hpp>
#include <reprise/assets/source.hpp>

#include <map>

namespace reprise {

/// The images that are drawn from their ids, each on its first use.
struct GeneratedImages {
    detail::ImageGenerator generator = nullptr;
    std::map<AssetId, detail::ContentOf<Pixels>> drawn;

    /// Null if the id describes no image.
    const detail::AnyContent* find(AssetId id) {
        if (const auto found = drawn.find(id); found != drawn.end()) return &found->second;
        std::optional<Pixels> pixels = generator ? generator(id) : std::nullopt;
        return pixels ? &drawn.try_emplace(id, std::move(*pixels)).first->second : nullptr;
    }
};

} // namespace reprise

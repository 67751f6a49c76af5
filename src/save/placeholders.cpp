#include "save/placeholders.hpp"

#include "sprite/internal.hpp"

#include <reprise/sprite/sheet.hpp>

#include <algorithm>

namespace reprise::detail {
namespace {

constexpr std::string_view placeholder_prefix = "reprise:", picture_prefix = "reprise:slots/";

/// The simulation sees its assets as const, and what they hold is only a cache.
template <class Content>
Asset<Content> add_asset(const Assets& assets, std::string_view path, Content content) {
    return const_cast<Assets&>(assets).add(std::string{path}, std::move(content));
}

Pixels filled(Vec2i size, Color color) {
    return {size.x, size.y, std::vector<Color>(static_cast<std::size_t>(size.x) * size.y, color)};
}

void add_missing_sheet(const Assets& assets) {
    constexpr int side = 16;
    Pixels checks = filled({side, side}, {0, 0, 0});
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            if ((x < side / 2) == (y < side / 2)) checks.at(x, y) = {255, 0, 255};
        }
    }
    SpriteSheet sheet{.image = add_asset(assets, "reprise:missing.png", std::move(checks))};
    sheet.frames.push_back({.source = {0, 0, side, side}, .size = {side, side}});
    sheet.tags.push_back({.name = "missing", .frames = {0}});
    add_asset(assets, missing_sheet_path, std::move(sheet));
}

} // namespace

std::string picture_path_of(const std::string& slot) { return std::string{picture_prefix} + slot + ".png"; }

Vec2i picture_size_for(Vec2i screen) {
    constexpr int longest = 160;
    const int factor = std::max((std::max(screen.x, screen.y) + longest - 1) / longest, 1);
    return {std::max(screen.x / factor, 1), std::max(screen.y / factor, 1)};
}

Pixels resized(const Pixels& pixels, Vec2i size) {
    Pixels result = filled(size, {});
    for (int y = 0; y < size.y; ++y) {
        const int top = y * pixels.height / size.y, bottom = std::max((y + 1) * pixels.height / size.y, top + 1);
        for (int x = 0; x < size.x; ++x) {
            const int left = x * pixels.width / size.x, right = std::max((x + 1) * pixels.width / size.x, left + 1);
            int red = 0, green = 0, blue = 0;
            for (int row = top; row < bottom; ++row) {
                for (int column = left; column < right; ++column) {
                    const Color color = pixels.at(column, row);
                    red += color.r;
                    green += color.g;
                    blue += color.b;
                }
            }
            const auto mean = [&](int sum) {
                return static_cast<std::uint8_t>(sum / ((bottom - top) * (right - left)));
            };
            result.at(x, y) = {mean(red), mean(green), mean(blue)};
        }
    }
    return result;
}

bool provide_placeholder(const Assets& assets, const std::string& path, Vec2 screen) {
    if (!path.starts_with(placeholder_prefix)) return false;
    if (!assets.path_of(asset_id(path)).empty()) return true;
    if (path.starts_with(picture_prefix)) {
        const Vec2i size = picture_size_for({static_cast<int>(screen.x), static_cast<int>(screen.y)});
        add_asset(assets, path, filled(size, {0, 0, 0}));
    } else if (assets.path_of(missing_sheet.id).empty()) {
        add_missing_sheet(assets);
    }
    return true;
}

void set_slot_picture(const Assets& assets, const std::string& slot, Pixels pixels) {
    add_asset(assets, picture_path_of(slot), std::move(pixels));
}

std::vector<std::string> placeholders_in(const Assets& assets) {
    std::vector<std::string> paths;
    for (const AssetMemory& asset : assets.memory()) {
        if (asset.path.starts_with(placeholder_prefix)) paths.push_back(asset.path);
    }
    return paths;
}

} // namespace reprise::detail

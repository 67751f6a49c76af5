#include "text/pixel_grid.hpp"

#include FT_OUTLINE_H

#include <algorithm>
#include <cmath>
#include <set>
#include <span>

namespace reprise::detail {
namespace {

/// Points are rounded to font units, which a pixel need not be a whole number of.
constexpr FT_Pos grid_slack = 2;

std::span<FT_Vector> points_of(const FT_Outline& outline) {
    return {outline.points, static_cast<std::size_t>(outline.n_points)};
}

bool is_rectilinear(const FT_Outline& outline) {
    int first = 0;
    for (const int last : std::span(outline.contours, static_cast<std::size_t>(outline.n_contours))) {
        for (int i = first; i <= last; ++i) {
            const FT_Vector from = outline.points[i], to = outline.points[i == last ? first : i + 1];
            if (std::min(std::abs(to.x - from.x), std::abs(to.y - from.y)) > grid_slack) return false;
        }
        first = last + 1;
    }
    return true;
}

/// How far the points of the first digits and letters lie from their glyph's corner. None if one has a slope or a
/// curve.
std::set<FT_Pos> rectilinear_lengths(FT_Face face) {
    std::set<FT_Pos> lengths;
    FT_ULong character = U'0' - 1;
    for (int sampled = 0; sampled < 64; ++sampled) {
        FT_UInt glyph = 0;
        character = FT_Get_Next_Char(face, character, &glyph);
        if (glyph == 0) break;
        if (FT_Load_Glyph(face, glyph, FT_LOAD_NO_SCALE) != 0 || !is_rectilinear(face->glyph->outline)) return {};
        FT_BBox box{};
        FT_Outline_Get_CBox(&face->glyph->outline, &box);
        for (const FT_Vector point : points_of(face->glyph->outline))
            lengths.insert({point.x - box.xMin, point.y - box.yMin});
    }
    lengths.erase(lengths.begin(), lengths.upper_bound(grid_slack));
    return lengths;
}

/// The step that all lengths are multiples of, if one is close to `step`; else zero.
float fitted_step(const std::set<FT_Pos>& lengths, float step) {
    for (const FT_Pos units : lengths) {
        const auto length = static_cast<float>(units);
        const float steps = std::round(length / step);
        if (steps < 1 || std::abs(length - steps * step) > step / 8) return 0;
        step = length / steps;
    }
    return step;
}

} // namespace

float pixels_per_em_of(FT_Face face) {
    const std::set<FT_Pos> lengths = rectilinear_lengths(face);
    if (lengths.size() < 3) return 0;
    const auto shortest = static_cast<float>(*lengths.begin());
    // In a bold font, nothing may be as thin as one pixel.
    for (const float step : {fitted_step(lengths, shortest), fitted_step(lengths, shortest / 2)}) {
        if (step == 0) continue;
        const float pixels = static_cast<float>(face->units_per_EM) / step;
        if (pixels < 3.5f || pixels > 64.5f) return 0;
        return std::abs(pixels - std::round(pixels)) < pixels / 200 ? std::round(pixels) : pixels;
    }
    return 0;
}

void snap_to_pixels(FT_Outline& outline, float units_per_pixel) {
    FT_BBox box{};
    FT_Outline_Get_CBox(&outline, &box);
    const auto pixels = [&](FT_Pos units) { return std::lround(static_cast<float>(units) / units_per_pixel); };
    // From the corner, since a whole glyph may lie half a pixel off the grid.
    for (FT_Vector& point : points_of(outline))
        point = {64 * (pixels(box.xMin) + pixels(point.x - box.xMin)),
                 64 * (pixels(box.yMin) + pixels(point.y - box.yMin))};
}

} // namespace reprise::detail

// An export of several sprites does not say which sprite a tag belongs to. But it lists the sprites' tags in turn, and
// each sprite's by their first frames. So the list is cut where that covers the most frames, by dynamic programming.
#include "sprite/sheet_builder.hpp"

#include <algorithm>
#include <limits>

namespace reprise::detail {
namespace {

/// The best way found to give the tags so far to sprites.
struct TagAssignment {
    static constexpr std::int64_t impossible = std::numeric_limits<std::int64_t>::min();

    std::int64_t score = impossible;
    /// The sprite of the tag before.
    std::size_t previous_sprite = 0;
    bool is_tied = false;

    void keep_better(const TagAssignment& other) {
        if (other.score > score)
            *this = other;
        else if (other.score == score)
            is_tied = true;
    }
};

/// How well a tag suits a sprite, in which it follows `previous` or else is the first.
std::int64_t suitability(const ListedTag& tag, const ExportedSprite& sprite, const ListedTag* previous) {
    constexpr std::int64_t decisive = std::int64_t{8} * max_sheet_frames;
    const int newly_covered = previous ? std::max(tag.to - std::max(previous->to, tag.from - 1), 0) : tag.length();
    std::int64_t score = std::int64_t{4} * newly_covered;
    if (previous && tag.from == previous->to + 1) score += 2;
    if (tag.to == sprite.length - 1) score += 1;
    if (previous && tag.from < previous->from) score -= decisive;
    if (!sprite.title.empty() && tag.name.starts_with(sprite.title)) score += decisive;
    return score;
}

} // namespace

std::vector<std::size_t> sprites_of_tags(const std::vector<ListedTag>& tags,
                                         const std::vector<ExportedSprite>& sprites) {
    // best[tag][sprite] is the best of the ways that give that tag to that sprite.
    std::vector best(tags.size(), std::vector<TagAssignment>(sprites.size()));
    for (std::size_t tag = 0; tag < tags.size(); ++tag) {
        // The best of the ways that give the tag before to an earlier sprite.
        TagAssignment earlier{tag == 0 ? 0 : TagAssignment::impossible};
        for (std::size_t sprite = 0; sprite < sprites.size(); ++sprite) {
            const auto extend = [&](TagAssignment way, const ListedTag* previous) {
                if (way.score == TagAssignment::impossible || tags[tag].to >= sprites[sprite].length) return;
                way.score += suitability(tags[tag], sprites[sprite], previous);
                best[tag][sprite].keep_better(way);
            };
            extend(earlier, nullptr);
            if (tag == 0) continue;
            const TagAssignment same{best[tag - 1][sprite].score, sprite, best[tag - 1][sprite].is_tied};
            extend(same, &tags[tag - 1]);
            earlier.keep_better(same);
        }
    }

    TagAssignment whole;
    for (std::size_t sprite = 0; sprite < sprites.size(); ++sprite)
        whole.keep_better({best.back()[sprite].score, sprite, best.back()[sprite].is_tied});
    if (whole.score == TagAssignment::impossible) return {};
    if (whole.is_tied)
        tags[0].node.warn("the export does not tell which sprite each tag belongs to; export it with split tags");
    std::vector<std::size_t> owners(tags.size(), whole.previous_sprite);
    for (std::size_t tag = tags.size() - 1; tag > 0; --tag) owners[tag - 1] = best[tag][owners[tag]].previous_sprite;
    return owners;
}

} // namespace reprise::detail

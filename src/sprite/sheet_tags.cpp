// Finds each tag's frames in an atlas.
//
// Aseprite numbers a tag's frames as in its sprite, whatever it was asked to export: only some frames, each tag's
// frames in turn, each layer by itself, or several sprites. Only the frames' names tell which. Unless given another
// pattern, it writes them as "TITLE (LAYER) #TAG NUMBER.aseprite", and leaves out the parts that it does not need.
#include "sprite/sheet_builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace reprise::detail {
namespace {

/// The tags of each name, in the order of the list.
using TagsByName = std::multimap<std::string_view, const ListedTag*>;

struct ExportedName {
    std::string_view title{}, layer{}, tag{};
    std::optional<int> number{};

    bool is_in_series_with(const ExportedName& other) const {
        return title == other.title && layer == other.layer && tag == other.tag;
    }
};

/// Frames that follow each other in the sheet, and whose names differ only in their rising numbers.
struct FrameSeries {
    ExportedName name;
    int first = 0, count = 0;
};

bool has_aseprite_extension(std::string_view name) { return name.ends_with(".aseprite") || name.ends_with(".ase"); }

/// "#attack 2" is the third frame of "attack", unless it is the only one of a tag "attack 2".
bool is_lone_frame_of_tag(std::string_view text, const TagsByName& tags, const ExportedName& previous) {
    const auto whole = tags.find(text);
    if (whole == tags.end() || whole->second->length() > 1) return false;
    const auto [base, number] = split_frame_number(text);
    const auto shorter = tags.find(base);
    if (!number || shorter == tags.end() || *number >= shorter->second->length()) return true;
    return *number > 0 && !(previous.tag == base && previous.number == *number - 1);
}

ExportedName parse_exported_name(std::string_view name, const TagsByName& tags, const ExportedName& previous) {
    ExportedName parts{.title = frame_stem(name)};
    const std::size_t tag_at = parts.title.find(" #");
    const bool has_tag = tag_at != std::string_view::npos;
    if (!has_tag || !is_lone_frame_of_tag(parts.title.substr(tag_at + 2), tags, previous)) {
        const std::size_t space = parts.title.rfind(' ');
        const NumberedName last_word = split_frame_number(parts.title.substr(space + 1));
        if (!has_tag && !has_aseprite_extension(name)) {
            const auto [base, number] = split_frame_number(parts.title);
            parts = {.title = base, .number = number};
        } else if (space != std::string_view::npos && space != tag_at && last_word.base.empty() &&
                   !parts.title.ends_with(')')) {
            parts = {.title = parts.title.substr(0, space), .number = last_word.number};
        }
    }
    if (has_tag && tag_at + 2 <= parts.title.size()) {
        const std::string_view tag = parts.title.substr(tag_at + 2);
        if (tags.empty() || tags.contains(tag)) parts = {parts.title.substr(0, tag_at), {}, tag, parts.number};
    }
    if (const std::size_t at = parts.title.find(" ("); at != std::string_view::npos && parts.title.ends_with(')')) {
        parts.layer = parts.title.substr(at + 2, parts.title.size() - at - 3);
        parts.title = parts.title.substr(0, at);
    }
    return parts;
}

/// Gives the tags of one export their frames.
class ExportedTags {
public:
    ExportedTags(SheetBuilder& builder, const std::vector<Node>& nodes)
        : builder_(builder), frame_count_(static_cast<int>(builder.sheet.frames.size())),
          numbers_(frame_range(0, frame_count_ - 1)) {
        tags_.reserve(nodes.size());
        for (const Node node : nodes) {
            const int from = node["from"].integer(0, max_sheet_frames);
            tags_.push_back({node, node["name"].text(), from, node["to"].integer(from, max_sheet_frames)});
            tags_by_name_.emplace(tags_.back().name, &tags_.back());
        }
        for (const std::string& name : builder.sheet.frame_names) {
            const ExportedName previous = names_.empty() ? ExportedName{} : names_.back();
            const ExportedName parts = parse_exported_name(name, tags_by_name_, previous);
            if (names_.empty() || !parts.is_in_series_with(previous) || parts.number <= previous.number)
                series_.push_back({parts, static_cast<int>(names_.size())});
            ++series_.back().count;
            names_.push_back(parts);
            has_default_names_ &= has_aseprite_extension(name);
        }
        has_default_names_ &= !names_.empty();
    }

    std::vector<int> add() {
        if (is_split_by_tag())
            find_split_tags();
        else if (!find_tags_by_own_pattern() && !find_tags_in_sprites())
            find_tags_by_position();
        add_found();
        return numbers_;
    }

private:
    struct Found {
        const ListedTag* tag = nullptr;
        std::string_view title{}, layer{};
        std::vector<int> frames{};
    };

    /// One sprite of the export has a series for each of its layers.
    using Layers = std::vector<FrameSeries>;

    void note(const ListedTag& tag, const ExportedName& name, std::vector<int> frames) {
        builder_.count_steps(frames.size());
        found_.push_back({&tag, name.title, name.layer, std::move(frames)});
    }

    void find_tags_by_position() {
        for (const ListedTag& tag : tags_) {
            if (tag.to >= frame_count_) fail_past_end(tag, frame_count_);
            builder_.add_tag(std::string(tag.name), frame_range(tag.from, tag.to), tag.node);
        }
    }

    [[noreturn]] static void fail_past_end(const ListedTag& tag, int length) {
        tag.node["to"].fail(fmt::format("tag \"{}\" ends on frame {}, but the sheet's last is {}; export all frames, "
                                        "the empty ones too",
                                        tag.name, tag.to, length - 1));
    }

    /// A pattern can put "#TAG" in the names of an export that is not split. Each frame then lies where its tag says.
    bool is_split_by_tag() const {
        bool names_a_tag = false, is_in_place = true;
        for (const FrameSeries& series : series_) {
            if (series.name.tag.empty()) continue;
            const ListedTag& tag = *tags_by_name_.lower_bound(series.name.tag)->second;
            names_a_tag = true;
            is_in_place &= series.first >= tag.from && series.first + series.count - 1 <= tag.to;
        }
        const auto fits = [&](const ListedTag& tag) { return tag.to < frame_count_; };
        return names_a_tag && !(is_in_place && std::ranges::all_of(tags_, fits));
    }

    /// The series come in the order of the tags, each once for every layer. A tag with none was not exported.
    void find_split_tags() {
        std::multimap<std::string_view, FrameSeries> unclaimed;
        for (const FrameSeries& series : series_) unclaimed.emplace(series.name.tag, series);
        for (const ListedTag& tag : tags_) {
            std::set<std::string_view> layers;
            for (auto next = unclaimed.lower_bound(tag.name); next != unclaimed.end() && next->first == tag.name;) {
                const auto [name, first, count] = next->second;
                if (!layers.empty() && name.title != found_.back().title) break;
                if (!layers.insert(name.layer).second) break;
                for (int step = 0; step < count; ++step)
                    numbers_[first + step] =
                        tag.from + (count == tag.length()
                                        ? step
                                        : std::min(names_[first + step].number.value_or(0), max_sheet_frames));
                note(tag, name, frame_range(first, first + count - 1));
                next = unclaimed.erase(next);
            }
        }
    }

    /// Splits a name of a pattern like "{title}_{tag}_{tagframe}". The tag is empty if the name ends with none.
    ExportedName split_off_tag(std::string_view name) const {
        constexpr std::string_view separators = " _-./:#";
        for (std::size_t at = 0;; ++at) {
            if (tags_by_name_.contains(name.substr(at))) {
                const std::string_view title = name.substr(0, at);
                return {.title = title.substr(0, title.find_last_not_of(separators) + 1), .tag = name.substr(at)};
            }
            at = name.find_first_of(separators, at);
            if (at == std::string_view::npos) return {};
        }
    }

    /// The frames that names of the artist's own pattern give to tags. Tags of one name take their frames in turn.
    struct NamedFrames {
        std::map<const ListedTag*, Found> by_tag{};
        std::set<std::string_view> titles{};
        bool has_surplus = false;
    };

    NamedFrames frames_named_for_tags() const {
        NamedFrames named;
        TagsByName open = tags_by_name_;
        for (const FrameSeries& series : series_) {
            const ExportedName name = split_off_tag(series.name.title);
            if (name.tag.empty()) continue;
            named.titles.insert(name.title);
            const auto next = open.lower_bound(name.tag);
            if (next == open.end() || next->first != name.tag) {
                named.has_surplus = true;
                continue;
            }
            const ListedTag* tag = next->second;
            Found& found = named.by_tag.try_emplace(tag, Found{tag, name.title}).first->second;
            for (int step = 0; step < series.count; ++step) found.frames.push_back(series.first + step);
            if (std::ssize(found.frames) >= tag->length()) open.erase(next);
        }
        return named;
    }

    /// Such names are trusted if they give each tag just as many frames as it has, or none since it was not exported.
    bool find_tags_by_own_pattern() {
        const NamedFrames named = frames_named_for_tags();
        if (named.by_tag.empty()) return false;
        bool are_whole = !named.has_surplus;
        bool are_in_place = std::ranges::all_of(tags_, [&](const ListedTag& tag) { return tag.to < frame_count_; });
        for (const auto& [tag, found] : named.by_tag) {
            are_whole &= std::ssize(found.frames) == tag->length();
            are_in_place &= found.frames.front() >= tag->from && found.frames.back() <= tag->to;
        }
        if (!are_whole || named.by_tag.size() < tags_.size()) {
            if (has_default_names_) return false;
            if (named.titles.size() > 1 && (!are_in_place || named.has_surplus))
                tags_[0].node.warn("the frames' names do not tell where every tag's frames are; export with split tags "
                                   "and the default names");
            // In an export that is not split, a frame is named for only one of the tags that hold it.
            if (!are_whole || are_in_place) {
                find_tags_by_position();
                return true;
            }
        }
        for (const auto& [tag, found] : named.by_tag) {
            for (int step = 0; step < tag->length(); ++step) numbers_[found.frames[step]] = tag->from + step;
            note(*tag, {.title = found.title}, found.frames);
        }
        return true;
    }

    /// Whether the names' numbers are the sprite's own, so that a gap in them stands for frames that were left out.
    /// Numbers that start from 1 with no gap come from a pattern, unless the tags need the frame before them.
    bool names_give_numbers() const {
        if (!has_default_names_) return false;
        int longest = 0;
        for (const auto& [name, first, count] : series_) {
            const int last = names_[first + count - 1].number.value_or(0);
            if (name.number == 0 || last - name.number.value_or(0) >= count) return true;
            longest = std::max(longest, count);
        }
        return std::ranges::any_of(tags_, [&](const ListedTag& tag) { return tag.to >= longest; });
    }

    /// Some versions of Aseprite 1.2 leave frames out and count the tags' frames without them. Their last tag then ends
    /// with the sheet, as it otherwise does only by chance.
    bool tags_may_skip_gaps() const {
        if (!has_default_names_ || series_.size() != 1) return false;
        const bool has_gap = names_.back().number.value_or(0) - names_.front().number.value_or(0) >= frame_count_;
        return has_gap && std::ranges::max(tags_, {}, &ListedTag::to).to == frame_count_ - 1;
    }

    bool find_tags_in_sprites() {
        if (tags_may_skip_gaps()) {
            tags_[0].node.warn("frames were left out, so tags may show the wrong ones; export the empty frames too");
            return false;
        }
        const bool by_names = names_give_numbers();
        std::vector<int> numbers(frame_count_);
        std::vector<ExportedSprite> sprites;
        std::vector<Layers> layers;
        for (const FrameSeries& series : series_) {
            // In a pattern of the artist's own, a new sprite is known by its numbers starting again.
            if (!has_default_names_ && (!series.name.number || series.name.number != series_[0].name.number))
                return false;
            if (sprites.empty() || sprites.back().title != series.name.title) {
                sprites.push_back({series.name.title});
                layers.emplace_back();
            } else if (layers.back().back().name.layer == series.name.layer) {
                return false;
            }
            layers.back().push_back(series);
            for (int frame = series.first; frame < series.first + series.count; ++frame) {
                numbers[frame] =
                    by_names ? std::min(names_[frame].number.value_or(0), max_sheet_frames) : frame - series.first;
                sprites.back().length = std::max(sprites.back().length, numbers[frame] + 1);
            }
        }
        builder_.count_steps(tags_.size() * sprites.size());
        const std::vector<std::size_t> owners = sprites_of_tags(tags_, sprites);
        if (owners.empty()) {
            // Tags that count through the whole sheet come from other tools.
            if (sprites.size() != 1 || !has_default_names_) return false;
            fail_past_end(*std::ranges::max_element(tags_, {}, &ListedTag::to), sprites[0].length);
        }
        numbers_ = std::move(numbers);
        for (std::size_t index = 0; index < tags_.size(); ++index) find_tag_in(layers[owners[index]], tags_[index]);
        return true;
    }

    void find_tag_in(const Layers& layers, const ListedTag& tag) {
        builder_.count_steps(layers.size());
        for (const auto& [name, first, count] : layers) {
            const auto begin = numbers_.begin() + first, end = begin + count;
            const auto from = static_cast<int>(std::lower_bound(begin, end, tag.from) - numbers_.begin());
            const auto past = static_cast<int>(std::upper_bound(begin, end, tag.to) - numbers_.begin());
            if (past > from) note(tag, name, frame_range(from, past - 1));
            if (layers.size() == 1 && past - from < tag.length())
                tag.node.warn(
                    fmt::format("only {} of the {} frames of tag \"{}\" were exported; export the empty ones too",
                                past - from, tag.length(), tag.name));
        }
    }

    /// A name that several sprites use becomes "TITLE/TAG". Each layer has "LAYER/TAG", and the first the plain name.
    void add_found() {
        std::map<std::string_view, std::set<std::string_view>> users;
        for (const Found& found : found_) users[found.tag->name].insert(found.title);
        for (std::size_t index = 0; index < found_.size(); ++index) {
            const auto& [tag, title, layer, frames] = found_[index];
            const std::string folder = users[tag->name].size() > 1 ? fmt::format("{}/", title) : "";
            const bool is_first = index == 0 || found_[index - 1].tag != tag;
            const bool is_only = is_first && (index + 1 == found_.size() || found_[index + 1].tag != tag);
            if (is_first) builder_.add_tag(folder + std::string(tag->name), frames, tag->node);
            if (!is_only) builder_.add_tag(fmt::format("{}{}/{}", folder, layer, tag->name), frames, tag->node);
        }
    }

    SheetBuilder& builder_;
    int frame_count_;
    /// The number that each frame had in its sprite.
    std::vector<int> numbers_;
    std::vector<ListedTag> tags_;
    TagsByName tags_by_name_;
    std::vector<ExportedName> names_;
    std::vector<FrameSeries> series_;
    bool has_default_names_ = true;
    std::vector<Found> found_;
};

} // namespace

std::vector<int> add_exported_tags(SheetBuilder& builder, const std::vector<Node>& tags) {
    return ExportedTags(builder, tags).add();
}

void add_numbered_tags(SheetBuilder& builder) {
    const std::vector<std::string>& names = builder.sheet.frame_names;
    // Each series has its frames as pairs of a number and an index.
    std::map<std::string, std::vector<std::pair<int, int>>> series;
    for (int index = 0; index < std::ssize(names); ++index) {
        if (!has_aseprite_extension(names[index])) {
            const auto [base, number] = split_frame_number(frame_stem(names[index]));
            if (number && !base.empty()) series[std::string(base)].emplace_back(*number, index);
            continue;
        }
        const ExportedName name = parse_exported_name(names[index], {}, {});
        std::string path(name.title);
        for (const std::string_view part : {name.layer, name.tag})
            if (!part.empty()) path += fmt::format("/{}", part);
        series[path].emplace_back(name.number.value_or(0), index);
    }
    // All the frames of a sprite with no tags are what an Animation plays by default.
    if (series.size() == 1 && has_aseprite_extension(names[0]) && names[0].find(" #") == std::string::npos) return;

    for (const SheetTag& listed : builder.sheet.tags) series.erase(listed.name);
    for (auto& [name, numbered] : series) {
        std::ranges::sort(numbered);
        std::vector<int> frames;
        frames.reserve(numbered.size());
        for (const auto& [number, index] : numbered) frames.push_back(index);
        builder.add_tag(name, std::move(frames));
    }
}

} // namespace reprise::detail

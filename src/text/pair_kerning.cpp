#include "text/pair_kerning.hpp"

#include <bit>
#include <optional>
#include <set>
#include <string_view>
#include <utility>

namespace reprise::detail {
namespace {

constexpr unsigned pair_lookup = 2, extension_lookup = 9;
/// Real fonts have a few dozen of each. These limits keep a damaged table from slowing every pair of characters.
constexpr std::size_t max_lookups = 256, max_subtables = 1024;

/// A structure within the table, read as big-endian 16-bit words.
struct TableView {
    std::string_view table;
    std::size_t start = 0;

    unsigned operator[](std::size_t word) const {
        const std::size_t at = start + 2 * word;
        if (at + 1 >= table.size()) return 0;
        return static_cast<unsigned char>(table[at]) << 8 | static_cast<unsigned char>(table[at + 1]);
    }
    /// The structure that a word holds the offset of.
    TableView follow(std::size_t word) const { return {table, start + (*this)[word]}; }
    TableView from(std::size_t word) const { return {table, start + 2 * word}; }

    /// In a count followed by entries of `stride` words, sorted by their first: the last that starts at `glyph` or
    /// before.
    std::optional<unsigned> search(std::size_t stride, Glyph glyph) const {
        unsigned low = 0, high = (*this)[0];
        while (low < high) {
            const unsigned middle = (low + high) / 2;
            if ((*this)[1 + middle * stride] <= glyph)
                low = middle + 1;
            else
                high = middle;
        }
        return low > 0 ? std::optional(low - 1) : std::nullopt;
    }

    /// In a count followed by entries of a first glyph, a last one and a value: the entry that holds `glyph`.
    std::optional<TableView> range_of(Glyph glyph) const {
        const std::optional<unsigned> index = search(3, glyph);
        if (!index || from(1 + *index * 3)[1] < glyph) return {};
        return from(1 + *index * 3);
    }
};

std::optional<unsigned> coverage_index(TableView coverage, Glyph glyph) {
    if (coverage[0] == 1) {
        const std::optional<unsigned> index = coverage.from(1).search(1, glyph);
        return index && coverage[2 + *index] == glyph ? index : std::nullopt;
    }
    const std::optional<TableView> range = coverage.from(1).range_of(glyph);
    return range ? std::optional((*range)[2] + glyph - (*range)[0]) : std::nullopt;
}

unsigned class_of(TableView classes, Glyph glyph) {
    if (classes[0] == 1)
        return glyph >= classes[1] && glyph - classes[1] < classes[2] ? classes[3 + glyph - classes[1]] : 0;
    const std::optional<TableView> range = classes.from(1).range_of(glyph);
    return range ? (*range)[2] : 0;
}

/// What a pair-adjustment subtable adds to the advance of `left`, if it covers the pair.
std::optional<int> pair_adjustment(TableView subtable, Glyph left, Glyph right) {
    const std::optional<unsigned> covered = coverage_index(subtable.follow(1), left);
    if (!covered) return {};

    // Each set bit of a format stands for one word of a value; the third is the horizontal advance.
    const unsigned format = subtable[2];
    const std::size_t value_words = std::popcount(format) + std::popcount(subtable[3]);
    const auto advance_in = [&](TableView value) {
        return format & 4 ? static_cast<std::int16_t>(value[std::popcount(format & 3)]) : 0;
    };

    if (subtable[0] == 1) {
        const TableView pairs = subtable.follow(5 + *covered);
        const std::optional<unsigned> index = pairs.search(1 + value_words, right);
        if (!index) return {};
        const TableView pair = pairs.from(1 + *index * (1 + value_words));
        return pair[0] == right ? std::optional<int>(advance_in(pair.from(1))) : std::nullopt;
    }
    const std::size_t row = class_of(subtable.follow(4), left), column = class_of(subtable.follow(5), right);
    if (row >= subtable[6] || column >= subtable[7]) return {};
    return advance_in(subtable.from(8 + (row * subtable[7] + column) * value_words));
}

/// The lookups that any script's "kern" feature names.
std::set<unsigned> kerning_lookups(TableView features) {
    std::set<unsigned> lookups;
    for (unsigned i = 0; i < features[0]; ++i) {
        if (features[1 + i * 3] != ('k' << 8 | 'e') || features[2 + i * 3] != ('r' << 8 | 'n')) continue;
        const TableView feature = features.follow(3 + i * 3);
        for (unsigned k = 0; k < feature[1] && k < max_lookups && lookups.size() < max_lookups; ++k)
            lookups.insert(feature[2 + k]);
    }
    return lookups;
}

} // namespace

PairKerning::PairKerning(std::string table) : table_(std::move(table)) {
    const TableView header{table_};
    for (const unsigned index : kerning_lookups(header.follow(3))) {
        const TableView lookup = header.follow(4).follow(1 + index);
        for (unsigned i = 0; i < lookup[2] && i < max_subtables && subtables_.size() < max_subtables; ++i) {
            const TableView subtable = lookup.follow(3 + i);
            if (lookup[0] == pair_lookup) subtables_.push_back({index, subtable.start});
            if (lookup[0] == extension_lookup && subtable[1] == pair_lookup)
                subtables_.push_back({index, subtable.start + (subtable[2] << 16 | subtable[3])});
        }
    }
}

int PairKerning::between(Glyph left, Glyph right) const {
    // Lookups add up; within one, the first subtable that covers the pair decides.
    int sum = 0;
    std::optional<unsigned> decided;
    for (const Subtable& subtable : subtables_) {
        if (subtable.lookup == decided) continue;
        if (const std::optional<int> adjustment = pair_adjustment({table_, subtable.at}, left, right)) {
            sum += *adjustment;
            decided = subtable.lookup;
        }
    }
    return sum;
}

} // namespace reprise::detail

#pragma once

#include "text/face.hpp"

#include <cstddef>
#include <string>
#include <vector>

namespace reprise::detail {

/// The kerning in an OpenType GPOS table, where most fonts now keep it and FreeType does not look.
/// A damaged table gives wrong spacing at worst: all that lies outside it reads as zero.
class PairKerning {
public:
    PairKerning() = default;
    explicit PairKerning(std::string table);

    bool empty() const { return subtables_.empty(); }
    /// In font units.
    int between(Glyph left, Glyph right) const;

private:
    struct Subtable {
        unsigned lookup = 0;
        std::size_t at = 0;
    };

    std::string table_;
    std::vector<Subtable> subtables_; ///< By lookup.
};

} // namespace reprise::detail

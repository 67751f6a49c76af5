#pragma once

#include "text/unicode.hpp"

namespace reprise::detail {

/// Finds the extended grapheme clusters of UAX #29, one character at a time.
class GraphemeBreaker {
public:
    /// Whether a grapheme starts with the next character, which is of this class.
    bool starts_with(GraphemeClass next);

private:
    bool joins(GraphemeClass next) const;

    GraphemeClass last_ = GraphemeClass::control;
    bool follows_pictograph_ = false; ///< With nothing since but extenders, and at most one joiner, which is last.
    bool has_half_flag_ = false;
};

} // namespace reprise::detail

#pragma once

#include "catalog/catalog.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace reprise::detail {

/// An entry of a `.po` file.
struct PoEntry : CatalogEntry {
    /// The whole lines of comments before it, from their "#" on.
    std::vector<std::string> comments{};
    bool has_context = false; ///< true of an empty `msgctxt` too
    bool obsolete = false;

    bool is_header() const { return source.empty() && !has_context && !obsolete; }
};

/// A `.po` or `.pot` file, in UTF-8.
struct PoFile {
    std::vector<PoEntry> entries{};
    /// Those after the last entry.
    std::vector<std::string> last_comments{};

    /// Throws an `Error` with the line of bad syntax.
    static PoFile load(const AssetSource& source);

    /// Null if it has none.
    const PoEntry* header() const;
    /// The value of a field of the header, such as "Language"; empty if there is none.
    std::string_view header_field(std::string_view name) const;
};

/// Whether a comment is a line of flags that has this one.
bool has_po_flag(std::string_view comment, std::string_view flag);

/// Takes an escape sequence of C off `text`, which starts after the backslash, and appends its byte. False, with
/// nothing taken, if there is no such escape.
bool take_c_escape(std::string_view& text, std::string& bytes);

} // namespace reprise::detail

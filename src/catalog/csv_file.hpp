#pragma once

#include "catalog/catalog.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reprise::detail {

/// The source of the row that gives each language's plural rule.
inline constexpr std::string_view plural_forms_row = "Plural-Forms";

struct CsvColumn {
    enum class Role { source, plural, context, comment, references, language, ignored, unknown };

    Role role = Role::unknown;
    std::string tag{}; ///< of a language
};

struct CsvRow {
    /// One for each column, with no `'` in front for a spreadsheet's sake.
    std::vector<std::string> cells{};
    int line = 0;
};

/// A table of translations, in UTF-8.
struct CsvFile {
    static constexpr std::size_t max_columns = 256, max_cells = 4'000'000;

    /// The lines above the header as they are written, such as a title or Excel's "sep=;".
    std::string preamble{};
    char delimiter = ',';
    CsvRow header{};
    std::vector<CsvColumn> columns{};
    std::vector<CsvRow> rows{};

    /// Throws an `Error` with the line of bad syntax, or if no header has a source column.
    static CsvFile load(const AssetSource& source);

    /// The first column that has this role.
    std::optional<std::size_t> column_of(CsvColumn::Role role) const;
    /// A row's cell in that column; empty if there is none.
    std::string_view cell(const CsvRow& row, CsvColumn::Role role) const;
};

/// Whether a spreadsheet would take a cell for a formula, a number or a date, after any apostrophes. Such a cell is
/// written with one more.
bool needs_apostrophe(std::string_view cell);

} // namespace reprise::detail

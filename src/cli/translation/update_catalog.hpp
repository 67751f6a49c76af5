#pragma once

#include "catalog/internal.hpp"
#include "cli/translation/text_list.hpp"

#include <reprise/core/function_ref.hpp>

// Bringing catalogs up to date with a game's texts. Nothing here drops a translation.
namespace reprise::cli {

/// Whether a catalog is to take a text that it lacks. Another catalog of its language may have it.
using TakesText = FunctionRef<bool(const SourceText&)>;

/// Gives the file a header that names UTF-8, and its language and plural rule unless `tag` is empty, as for a template.
void complete_header(detail::PoFile& file, const std::string& tag);
/// Puts the entries in the order of `texts`. Those that it lacks follow, and become obsolete if `retires`.
void update_entries(detail::PoFile& file, const TextList& texts, std::size_t plural_forms, TakesText takes,
                    bool retires);
std::string po_text(const detail::PoFile& file);

/// A table with the columns of a template, and no rows.
detail::CsvFile empty_table();
void add_column(detail::CsvFile& file, const std::string& name, detail::CsvColumn column);
/// Keeps the rows as they are, and adds new ones at the end.
void update_rows(detail::CsvFile& file, const TextList& texts, TakesText takes);
/// With CRLF, as RFC 4180 and Excel have it.
std::string csv_text(const detail::CsvFile& file);
/// `text` in the encoding of a table that it is to replace.
std::string encoded_like(std::string_view old_bytes, std::string text);

} // namespace reprise::cli

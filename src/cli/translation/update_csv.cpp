#include "assets/internal.hpp"
#include "cli/translation/update_catalog.hpp"
#include "core/internal.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace reprise::cli {
namespace {

using detail::CsvFile;
using detail::CsvRow;
using CsvRole = detail::CsvColumn::Role;

/// A column that the table lacks is added if there is something to put in it.
void set_cell(CsvFile& file, std::size_t row, CsvRole role, const char* name, const std::string& text) {
    if (!file.column_of(role) && !text.empty()) add_column(file, name, {role});
    if (const auto column = file.column_of(role)) file.rows[row].cells[*column] = text;
}

bool has_translation(const CsvFile& file, const CsvRow& row) {
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
        if (file.columns[i].role >= CsvRole::language && !row.cells[i].empty()) return true;
    }
    return false;
}

void refresh_row(CsvFile& file, std::size_t row, const SourceText& text) {
    set_cell(file, row, CsvRole::plural, "plural", text.plural);
    if (file.column_of(CsvRole::references))
        set_cell(file, row, CsvRole::references, "references", fmt::format("{}", fmt::join(text.references, " ")));
    if (file.cell(file.rows[row], CsvRole::comment).empty())
        set_cell(file, row, CsvRole::comment, "comment", fmt::format("{}", fmt::join(text.notes, " ")));
}

void append_csv_row(std::string& out, const CsvRow& row, char delimiter) {
    for (const std::string& text : row.cells) {
        if (&text != &row.cells.front()) out += delimiter;
        const std::string cell = detail::needs_apostrophe(text) ? "'" + text : text;
        // Any delimiter that a spreadsheet may split at would start a cell, which could be a formula.
        if (cell.find_first_of("\",;\t|\r\n") == std::string::npos && detail::trim_space(cell) == cell) {
            out += cell;
            continue;
        }
        out += '"';
        for (const char character : cell) out.append(character == '"' ? 2 : 1, character);
        out += '"';
    }
    out += "\r\n";
}

} // namespace

CsvFile empty_table() {
    CsvFile file;
    add_column(file, "source", {CsvRole::source});
    add_column(file, "plural", {CsvRole::plural});
    add_column(file, "context", {CsvRole::context});
    add_column(file, "comment", {CsvRole::comment});
    add_column(file, "references", {CsvRole::references});
    return file;
}

void add_column(CsvFile& file, const std::string& name, detail::CsvColumn column) {
    file.header.cells.push_back(name);
    file.columns.push_back(std::move(column));
    for (CsvRow& row : file.rows) row.cells.emplace_back();
}

void update_rows(CsvFile& file, const TextList& texts, TakesText takes) {
    std::set<TextKey> present, changed;
    for (std::size_t row = 0; row < file.rows.size(); ++row) {
        const TextKey key{detail::trim_space(file.cell(file.rows[row], CsvRole::context)),
                          file.cell(file.rows[row], CsvRole::source)};
        const SourceText* text = texts.find(key);
        if (!text) {
            set_cell(file, row, CsvRole::references, "references", "");
        } else if (text->plural.empty() != file.cell(file.rows[row], CsvRole::plural).empty() &&
                   has_translation(file, file.rows[row])) {
            // Its cells have the wrong shape now, so the row steps aside for a new one.
            set_cell(file, row, CsvRole::context, "context", key.first + "(obsolete)");
            changed.insert(key);
        } else {
            refresh_row(file, row, *text);
            present.insert(key);
        }
    }
    for (const SourceText& text : texts.all()) {
        if (present.contains(text.key()) || !(changed.contains(text.key()) || takes(text))) continue;
        const std::size_t row = file.rows.size();
        file.rows.push_back({std::vector<std::string>(file.columns.size())});
        set_cell(file, row, CsvRole::source, "source", text.source);
        set_cell(file, row, CsvRole::context, "context", text.context);
        refresh_row(file, row, text);
    }
}

std::string csv_text(const CsvFile& file) {
    std::string out = file.preamble;
    CsvRow header = file.header;
    for (std::string& name : header.cells) name = std::string{detail::trim_space(name)};
    append_csv_row(out, header, file.delimiter);
    for (const CsvRow& row : file.rows) append_csv_row(out, row, file.delimiter);
    return out;
}

std::string encoded_like(std::string_view old_bytes, std::string text) {
    using enum detail::ByteOrderMark;
    const detail::ByteOrderMark mark = detail::byte_order_mark_of(old_bytes);
    if (mark == none) return text;
    if (mark == utf8) return "\xEF\xBB\xBF" + text;
    std::string bytes;
    const auto append = [&](char32_t unit) {
        const char low = static_cast<char>(unit & 0xFF), high = static_cast<char>(unit >> 8);
        bytes += mark == utf16_big ? std::string{high, low} : std::string{low, high};
    };
    append(0xFEFF);
    for (std::string_view rest = text; !rest.empty();) {
        const char32_t code = reprise::utf8::take_code_point(rest).value_or(reprise::utf8::replacement_character);
        if (code > 0xFFFF) append(0xD800 + ((code - 0x10000) >> 10));
        append(code > 0xFFFF ? 0xDC00 + (code & 0x3FF) : code);
    }
    return bytes;
}

} // namespace reprise::cli

#include "catalog/csv_file.hpp"

#include "assets/internal.hpp"
#include "catalog/catalog_text.hpp"
#include "catalog/known_languages.hpp"
#include "catalog/language_tag.hpp"
#include "core/internal.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

using ColumnRole = CsvColumn::Role;

/// Splits text into rows and cells, as RFC 4180 has it. Its errors name no place; `line` has that.
class CsvScanner {
public:
    CsvScanner(std::string_view text, char delimiter, int first_line)
        : line(first_line), rest_(text), delimiter_(delimiter) {}

    bool done() const { return rest_.empty(); }

    CsvRow take_row(bool trims) {
        CsvRow row{.line = line};
        do {
            std::string cell = take_cell(trims);
            // A spreadsheet may pad each row to the width of the whole sheet.
            if (row.cells.size() < CsvFile::max_columns) {
                row.cells.push_back(std::move(cell));
            } else if (!cell.empty()) {
                fail("a catalog has {} columns at most", CsvFile::max_columns);
            }
        } while (take(delimiter_));
        take('\r');
        take('\n');
        ++line;
        return row;
    }

    int line;

private:
    bool take(char character) {
        if (!rest_.starts_with(character)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    std::string_view take_plain() {
        const char stops[] = {delimiter_, '\r', '\n'};
        const std::string_view text = rest_.substr(0, rest_.find_first_of(std::string_view{stops, sizeof stops}));
        rest_.remove_prefix(text.size());
        return text;
    }

    std::string take_cell(bool trims) {
        const std::size_t start = rest_.find_first_not_of(' ');
        if (start == std::string_view::npos || rest_[start] != '"') {
            const std::string_view text = take_plain();
            return std::string{trims ? trim_space(text) : text};
        }
        rest_.remove_prefix(start + 1);
        std::string cell;
        for (;;) {
            const std::size_t stop = rest_.find_first_of("\"\r\n");
            if (stop == std::string_view::npos) fail("a cell opens a quote, and nothing closes it");
            cell += rest_.substr(0, stop);
            rest_.remove_prefix(stop);
            if (!take('"')) {
                take('\r');
                take('\n');
                cell += '\n';
            } else if (take('"')) {
                cell += '"';
            } else {
                break;
            }
        }
        if (const std::string_view after = trim_space(take_plain()); !after.empty())
            fail(
                R"({:.20} follows a cell's closing quote; put the whole cell in quotes, and write a quote in it as "")",
                after);
        line += static_cast<int>(std::ranges::count(cell, '\n'));
        return cell;
    }

    std::string_view rest_;
    char delimiter_;
};

CsvColumn column_named(std::string_view name) {
    constexpr std::pair<std::string_view, ColumnRole> roles[] = {
        {"source", ColumnRole::source},   {"key", ColumnRole::source},       {"keys", ColumnRole::source},
        {"msgid", ColumnRole::source},    {"plural", ColumnRole::plural},    {"context", ColumnRole::context},
        {"comment", ColumnRole::comment}, {"comments", ColumnRole::comment}, {"references", ColumnRole::references},
        {"note", ColumnRole::ignored},    {"notes", ColumnRole::ignored},
    };
    name = trim_space(name);
    for (const auto& [known, role] : roles) {
        if (equal_ignoring_case(name, known)) return {role};
    }
    if (name.empty() || name.starts_with('_') || name.starts_with('#')) return {ColumnRole::ignored};

    const bool in_brackets = name.ends_with(')') && name.find('(') != std::string_view::npos;
    if (in_brackets) name = name.substr(name.rfind('(') + 1, name.size() - name.rfind('(') - 2);
    const auto tag = name.find('.') == std::string_view::npos ? LanguageTag::parse(name) : std::nullopt;
    // Any short word, such as "max", looks like a tag.
    if (!tag || !(in_brackets || known_language(tag->spelling()))) return {};
    return {ColumnRole::language, tag->spelling()};
}

/// Finds the header among the first lines, and takes it and those above it off `text`. The result has no rows.
std::optional<CsvFile> take_csv_header(std::string_view& text) {
    constexpr int most_lines = 20;
    const std::string_view whole = text;
    for (int number = 1; number <= most_lines && !text.empty(); ++number) {
        const std::size_t start = whole.size() - text.size();
        const std::string_view line = take_text_line(text);
        for (const char delimiter : {',', ';', '\t', '|'}) {
            CsvFile file{.delimiter = delimiter};
            try {
                file.header = CsvScanner{line, delimiter, number}.take_row(false);
            } catch (const Error&) {
                continue;
            }
            for (const std::string& name : file.header.cells) file.columns.push_back(column_named(name));
            if (file.columns.size() < 2 || !file.column_of(ColumnRole::source)) continue;
            file.preamble = whole.substr(0, start);
            return file;
        }
    }
    return std::nullopt;
}

bool is_csv_catalog(const AssetSource& source) {
    const std::string start = without_utf16(source.bytes().substr(0, 1 << 16));
    std::string_view text = start;
    const std::optional<CsvFile> file = take_csv_header(text);
    if (!file) return false;
    // In a game's own table, "id" and "no" are not Indonesian and Norwegian.
    const bool has_own_columns = file->column_of(ColumnRole::unknown).has_value();
    return std::ranges::any_of(file->columns, [&](const CsvColumn& column) {
        return column.role == ColumnRole::language && !(has_own_columns && (column.tag == "id" || column.tag == "no"));
    });
}

std::vector<std::string> split_plural_cell(std::string_view cell) {
    std::vector<std::string> forms(1);
    for (std::size_t at = 0; at < cell.size() && forms.size() <= PluralRule::max_forms; ++at) {
        const bool is_doubled = cell.substr(at).starts_with("||");
        if (is_doubled) ++at;
        if (cell[at] == '|' && !is_doubled) {
            forms.emplace_back();
        } else {
            forms.back() += cell[at];
        }
    }
    for (std::string& form : forms) form = std::string{trim_space(form)};
    return forms;
}

/// What a spreadsheet has done to a translation, if it has destroyed it.
const char* spreadsheet_damage(std::string_view source, std::string_view cell) {
    for (const std::string_view error :
         {"#NAME?", "#VALUE!", "#REF!", "#ERROR!", "#DIV/0!", "#N/A", "Err:50", "Err:51"}) {
        if (cell.starts_with(error)) return "a spreadsheet took it for a formula; type it again with a ' in front";
    }
    const bool is_questions =
        cell.find("??") != std::string_view::npos && cell.find_first_not_of("? .,!\n") == std::string_view::npos;
    if (is_questions && source.find('?') == std::string_view::npos)
        return "its characters were lost in a legacy code page; save the sheet as \"CSV UTF-8\"";
    return nullptr;
}

Translations read_csv_language(const AssetSource& source, const CsvFile& file, std::size_t column) {
    const auto rule = std::ranges::find_if(
        file.rows, [&](const CsvRow& row) { return file.cell(row, ColumnRole::source) == plural_forms_row; });
    const bool has_rule = rule != file.rows.end();
    Translations language = Translations::make(
        source, file.columns[column].tag, has_rule ? trim_space(rule->cells[column]) : "", has_rule ? rule->line : 0);
    for (const CsvRow& row : file.rows) {
        CatalogEntry message{std::string{trim_space(file.cell(row, ColumnRole::context))},
                             std::string{file.cell(row, ColumnRole::source)},
                             std::string{file.cell(row, ColumnRole::plural)}};
        if (trim_space(message.source).empty() || message.source == plural_forms_row) continue;
        message.line = row.line;
        const std::string& cell = row.cells[column];
        if (const char* damage = spreadsheet_damage(message.source, cell)) {
            source.warn(fmt::format("\"{:.30}\" is no translation to {}: {}", cell, language.tag, damage), row.line);
        } else if (!trim_space(cell).empty()) {
            message.forms = message.plural.empty() ? std::vector{cell} : split_plural_cell(cell);
        }
        language.messages.push_back(std::move(message));
    }
    language.sort(source);
    return language;
}

Catalog read_csv_catalog(const AssetSource& source) {
    const CsvFile file = CsvFile::load(source);
    Catalog catalog;
    for (std::size_t i = 0; i < file.columns.size(); ++i) {
        if (file.columns[i].role == ColumnRole::language)
            catalog.languages.push_back(read_csv_language(source, file, i));
        if (file.columns[i].role != ColumnRole::unknown) continue;
        source.warn(
            fmt::format(
                R"x(the column "{:.30}" is not read; name a language as "de" or "German (de)", and start a column of your own with "_")x",
                file.header.cells[i]),
            file.header.line);
    }
    return catalog;
}

void expect_distinct_columns(const AssetSource& source, const CsvFile& file) {
    for (std::size_t i = 0; i < file.columns.size(); ++i) {
        const CsvColumn& column = file.columns[i];
        if (column.role == ColumnRole::comment || column.role >= ColumnRole::ignored) continue;
        for (std::size_t before = 0; before < i; ++before) {
            if (file.columns[before].role != column.role || file.columns[before].tag != column.tag) continue;
            source.fail(
                fmt::format(
                    R"(the columns "{:.30}" and "{:.30}" mean the same; remove one, or start its name with "_")",
                    file.header.cells[before], file.header.cells[i]),
                file.header.line);
        }
    }
}

} // namespace

CsvFile CsvFile::load(const AssetSource& source) {
    const std::string whole = text_of_catalog(source);
    if (const int line = first_undecodable_line(whole)) {
        if (whole.find('\0') != std::string::npos)
            source.fail("it has a zero byte, so it is not text; save it as \"CSV UTF-8\"", line);
        source.fail("this line is not UTF-8, so the file is in a legacy code page; save it as \"CSV UTF-8\" in Excel, "
                    "or with the character set UTF-8 in LibreOffice",
                    line);
    }
    std::string_view text = whole;
    std::optional<CsvFile> file = take_csv_header(text);
    if (!file) source.fail(R"(it has no header with a column named "source")");
    expect_distinct_columns(source, *file);

    // A person who types "source, de" means no spaces around the other cells either.
    const bool trims =
        std::ranges::any_of(file->header.cells, [](const std::string& name) { return name.starts_with(' '); });
    const std::size_t width = file->columns.size();
    for (CsvScanner scanner{text, file->delimiter, file->header.line + 1}; !scanner.done();) {
        const int line = scanner.line;
        try {
            CsvRow& row = file->rows.emplace_back(scanner.take_row(trims));
            while (row.cells.size() > width && row.cells.back().empty()) row.cells.pop_back();
            if (row.cells.size() > width) {
                fail("the row has {} cells, and the header {}; put quotes around a text that has a {:?}",
                     row.cells.size(), width, file->delimiter);
            }
            if (file->rows.size() * width > max_cells) fail("a catalog has {} cells at most", max_cells);
            row.cells.resize(width);
            for (std::string& cell : row.cells) {
                if (cell.starts_with('\'') && needs_apostrophe(cell)) cell.erase(0, 1);
            }
        } catch (const Error& error) {
            source.fail(error.what(), line);
        }
    }
    return std::move(*file);
}

std::optional<std::size_t> CsvFile::column_of(CsvColumn::Role role) const {
    const auto found = std::ranges::find(columns, role, &CsvColumn::role);
    if (found == columns.end()) return std::nullopt;
    return static_cast<std::size_t>(found - columns.begin());
}

std::string_view CsvFile::cell(const CsvRow& row, CsvColumn::Role role) const {
    const auto column = column_of(role);
    return column ? std::string_view{row.cells[*column]} : "";
}

bool needs_apostrophe(std::string_view cell) {
    cell = trim_space(cell.substr(std::min(cell.find_first_not_of('\''), cell.size())));
    if (cell.find_first_of("=+-@") == 0) return true;
    if (equal_ignoring_case(cell, "true") || equal_ignoring_case(cell, "false")) return true;
    const bool has_digit = cell.find_first_of("0123456789") != std::string_view::npos;
    return has_digit && cell.find_first_not_of("0123456789 .,:/-+%$()eE") == std::string_view::npos;
}

const CatalogFormat csv_reader{is_csv_catalog, read_csv_catalog};

} // namespace reprise::detail

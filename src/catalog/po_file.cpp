#include "catalog/po_file.hpp"

#include "assets/internal.hpp"
#include "catalog/catalog_text.hpp"
#include "catalog/known_languages.hpp"
#include "catalog/language_tag.hpp"
#include "core/internal.hpp"

#include <algorithm>
#include <utility>

namespace reprise::detail {
namespace {

/// The header is ASCII in every charset that gettext takes.
std::string_view declared_charset(std::string_view text) {
    constexpr std::string_view key = "charset=";
    const std::size_t at = text.find(key);
    if (at == std::string_view::npos) return {};
    text = trim_space(text.substr(at + key.size(), 40));
    return text.substr(0, text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"));
}

std::string utf8_of_po(const AssetSource& source) {
    std::string text = text_of_catalog(source);
    const int line = first_undecodable_line(text);
    if (line == 0) return text;
    if (text.find('\0') != std::string::npos) source.fail("this is not text; save the catalog as UTF-8", line);

    const std::string_view charset = declared_charset(text);
    if (equal_ignoring_case(charset, "ISO-8859-1")) {
        std::string converted;
        for (const unsigned char byte : text) converted += utf8::encoded(byte);
        return converted;
    }
    if (charset.empty() || equal_ignoring_case(charset, "UTF-8") || charset == "CHARSET")
        source.fail("this line is not UTF-8, and the header names no other charset; save the catalog as UTF-8", line);
    source.fail(
        fmt::format("its charset is {0}; choose UTF-8 in your editor, or run: msgconv --to-code=UTF-8 -o {1} {1}",
                    charset, file_name_of(source.path())),
        line);
}

class PoParser {
public:
    explicit PoParser(const AssetSource& source) : source_(source) {}

    PoFile read(std::string_view text) {
        while (!text.empty()) {
            ++line_;
            read_line(trim_space(take_text_line(text)));
        }
        end_entry();
        file_.last_comments = std::move(entry_.comments);
        return std::move(file_);
    }

private:
    /// The last keyword of the entry so far.
    enum class Part { none, context, source, plural, translation };

    [[noreturn]] void fail_here(std::string_view message) const { source_.fail(message, line_); }

    void read_line(std::string_view line) {
        const bool obsolete = line.starts_with("#~") && !line.starts_with("#~|");
        if (obsolete) line = trim_space(line.substr(2));
        while (!line.empty()) {
            if (line.starts_with('#')) return add_comment(line);
            line.starts_with('"') ? read_string(line) : read_keyword(line, obsolete);
            line = trim_space(line);
        }
    }

    void add_comment(std::string_view comment) {
        if (part_ == Part::translation) end_entry();
        entry_.fuzzy = entry_.fuzzy || has_po_flag(comment, "fuzzy");
        entry_.comments.emplace_back(comment);
    }

    void read_keyword(std::string_view& line, bool obsolete) {
        const std::string_view word = line.substr(0, line.find_first_of(" \t\"["));
        const bool begins_entry = word == "msgctxt" || word == "msgid";
        if (!begins_entry && word != "msgid_plural" && word != "msgstr") {
            fail_here(
                fmt::format("expected msgctxt, msgid, msgid_plural, msgstr or text in quotes, found \"{:.30}\"", line));
        }
        line = trim_space(line.substr(word.size()));
        expect_string();
        if (begins_entry && part_ == Part::translation) end_entry();
        if (part_ == Part::none) entry_.line = line_;
        entry_.obsolete = obsolete;

        if (word == "msgctxt" && part_ == Part::none) {
            entry_.has_context = true;
            begin(Part::context, entry_.context);
        } else if (word == "msgid" && part_ <= Part::context) {
            begin(Part::source, entry_.source);
        } else if (word == "msgid_plural" && part_ == Part::source) {
            has_plural_ = true;
            begin(Part::plural, entry_.plural);
        } else if (word == "msgstr" && part_ >= Part::source) {
            read_index(line);
            begin(Part::translation, entry_.forms.emplace_back());
        } else {
            fail_here(fmt::format("expected {}, found {}", part_ <= Part::context ? "msgid" : "msgstr", word));
        }
    }

    void read_index(std::string_view& line) const {
        if (!has_plural_) {
            if (line.starts_with('[')) fail_here("msgstr has an index, but the entry has no msgid_plural");
            if (!entry_.forms.empty()) fail_here("the entry has a msgstr already");
            return;
        }
        const std::size_t next = entry_.forms.size(), end = line.find(']');
        if (!line.starts_with('[') || end == std::string_view::npos ||
            number_in<std::size_t>(trim_space(line.substr(1, end - 1))) != next)
            fail_here(fmt::format("expected msgstr[{}], for the entry has a msgid_plural", next));
        if (next == PluralRule::max_forms) fail_here(fmt::format("a plural has {} forms at most", next));
        line.remove_prefix(end + 1);
    }

    void begin(Part part, std::string& text) {
        part_ = part;
        text_ = &text;
        lacks_string_ = true;
    }

    void expect_string() const {
        if (lacks_string_) fail_here("expected text in quotes after the last keyword");
    }

    void read_string(std::string_view& line) {
        if (!text_) fail_here("this text belongs to no msgid or msgstr");
        lacks_string_ = false;
        for (line.remove_prefix(1);;) {
            const std::size_t stop = line.find_first_of("\"\\");
            if (stop == std::string_view::npos) fail_here(R"(the text has no closing quote; write a line break as \n)");
            text_->append(line.substr(0, stop));
            const bool closes = line[stop] == '"';
            line.remove_prefix(stop + 1);
            if (closes) return;
            if (!take_c_escape(line, *text_))
                fail_here(fmt::format(R"("\{:.1}" is no escape; write a backslash as \\)", line));
        }
    }

    void end_entry() {
        expect_string();
        if (part_ == Part::none) return;
        if (part_ != Part::translation) source_.fail("the entry has no msgstr", entry_.line);
        const auto is_text = [](const std::string& text) { return first_undecodable_line(text) == 0; };
        if (!is_text(entry_.source) || !std::ranges::all_of(entry_.forms, is_text))
            source_.fail("the entry's escapes do not make UTF-8 text", entry_.line);
        file_.entries.push_back(std::exchange(entry_, {}));
        part_ = Part::none;
        text_ = nullptr;
        has_plural_ = false;
    }

    const AssetSource& source_;
    PoFile file_;
    PoEntry entry_;
    Part part_ = Part::none;
    std::string* text_ = nullptr; ///< what the next string adds to
    bool lacks_string_ = false;
    bool has_plural_ = false;
    int line_ = 0;
};

/// The language that a file's name or one of its folders stands for: "de.po", "game.de.po", "de/LC_MESSAGES/game.po".
std::optional<LanguageTag> language_in_path(std::string_view path) {
    std::optional<LanguageTag> unknown;
    for (std::string_view rest = without_extension(path); !rest.empty();) {
        const std::size_t cut = rest.find_last_of("/.");
        const auto tag = LanguageTag::parse(rest.substr(cut + 1));
        if (tag && known_language(tag->spelling())) return tag;
        // Any short name looks like a language, so only the file's own may be an unknown one.
        if (rest.size() == without_extension(path).size()) unknown = tag;
        rest = rest.substr(0, cut == std::string_view::npos ? 0 : cut);
    }
    return unknown;
}

std::string language_of_po(const AssetSource& source, const PoFile& file, int header_line) {
    const auto declared = LanguageTag::parse(file.header_field("Language"));
    const auto named = language_in_path(source.path());
    if (!declared && !named) {
        source.fail(
            R"(which language is this? Name the file as "de.po" is named, or give its header a line such as "Language: de\n")",
            header_line);
    }
    if (!declared) return named->spelling();
    if (!named || !known_language(named->spelling())) return declared->spelling();
    // Editors often write "pt" into "pt_BR.po".
    if (language_fit(named->spelling(), declared->spelling()) == LanguageFit::parent) return named->spelling();
    const auto own_name = LanguageTag::parse(without_extension(file_name_of(source.path())));
    if (own_name && own_name->spelling() == named->spelling() &&
        language_fit(named->spelling(), declared->spelling()) == LanguageFit::none) {
        source.fail(fmt::format("its name says {}, and its header \"Language: {}\"; correct one of them",
                                named->spelling(), file.header_field("Language")),
                    header_line);
    }
    return declared->spelling();
}

Catalog read_po_catalog(const AssetSource& source) {
    PoFile file = PoFile::load(source);
    const int header_line = file.header() ? file.header()->line : 0;
    std::string_view plural_forms = file.header_field("Plural-Forms");
    // As a template has it.
    if (plural_forms.find("INTEGER") != std::string_view::npos) plural_forms = {};

    Catalog catalog;
    Translations& language = catalog.languages.emplace_back(
        Translations::make(source, language_of_po(source, file, header_line), plural_forms, header_line));
    for (PoEntry& entry : file.entries) {
        if (!entry.obsolete && !entry.source.empty())
            language.messages.push_back(std::move(static_cast<CatalogEntry&>(entry)));
    }
    language.sort(source);
    return catalog;
}

} // namespace

PoFile PoFile::load(const AssetSource& source) { return PoParser{source}.read(utf8_of_po(source)); }

const PoEntry* PoFile::header() const {
    const auto found = std::ranges::find_if(entries, &PoEntry::is_header);
    return found == entries.end() ? nullptr : &*found;
}

std::string_view PoFile::header_field(std::string_view name) const {
    const PoEntry* entry = header();
    for (std::string_view fields = entry ? std::string_view{entry->forms.front()} : ""; !fields.empty();) {
        const std::string_view field = take_text_line(fields);
        const std::size_t colon = field.find(':');
        if (colon != std::string_view::npos && equal_ignoring_case(trim_space(field.substr(0, colon)), name))
            return trim_space(field.substr(colon + 1));
    }
    return {};
}

bool has_po_flag(std::string_view comment, std::string_view flag) {
    if (!comment.starts_with("#,")) return false;
    for (comment.remove_prefix(1); !comment.empty();) {
        comment.remove_prefix(1);
        const std::string_view one = comment.substr(0, comment.find(','));
        if (trim_space(one) == flag) return true;
        comment.remove_prefix(one.size());
    }
    return false;
}

bool take_c_escape(std::string_view& text, std::string& bytes) {
    constexpr std::string_view letters = "abfnrtv\\\"'?", meanings = "\a\b\f\n\r\t\v\\\"'?";
    if (text.empty()) return false;
    if (const std::size_t known = letters.find(text.front()); known != std::string_view::npos) {
        bytes += meanings[known];
        text.remove_prefix(1);
        return true;
    }
    const bool is_hex = text.starts_with('x');
    std::string_view digits = is_hex ? text.substr(1, 2) : text.substr(0, 3);
    digits = digits.substr(0, digits.find_first_not_of(is_hex ? "0123456789abcdefABCDEF" : "01234567"));
    const auto byte = number_in<unsigned char>(digits, is_hex ? 16 : 8);
    if (!byte) return false;
    bytes += static_cast<char>(*byte);
    text.remove_prefix(digits.size() + (is_hex ? 1 : 0));
    return true;
}

const CatalogFormat po_reader{[](const AssetSource&) { return true; }, read_po_catalog};

} // namespace reprise::detail

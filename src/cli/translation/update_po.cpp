#include "assets/internal.hpp"
#include "cli/translation/update_catalog.hpp"
#include "core/internal.hpp"

#include <algorithm>

namespace reprise::cli {
namespace {

using detail::PoEntry;

void set_header_field(std::string& fields, std::string_view name, std::string_view value) {
    std::string result;
    const std::string field = fmt::format("{}: {}\n", name, value);
    bool is_set = false;
    for (std::string_view rest = fields; !rest.empty();) {
        const std::string_view line = detail::take_text_line(rest);
        const bool is_meant = equal_ignoring_case(detail::trim_space(line.substr(0, line.find(':'))), name);
        result += is_meant ? field : std::string{line} + '\n';
        is_set = is_set || is_meant;
    }
    fields = is_set ? result : result + field;
}

void mark_fuzzy(PoEntry& entry) {
    if (entry.fuzzy || entry.is_blank()) return;
    entry.fuzzy = true;
    const auto flags =
        std::ranges::find_if(entry.comments, [](const std::string& line) { return line.starts_with("#,"); });
    flags == entry.comments.end() ? entry.comments.push_back("#, fuzzy") : void(flags->insert(2, " fuzzy,"));
}

/// gettext's order: a translator's comments, the program's, references, flags, and an earlier source.
void sort_comments(PoEntry& entry) {
    std::ranges::stable_sort(entry.comments, {}, [](const std::string& line) {
        return line.size() < 2 ? 0 : std::string_view{".:,|~"}.find(line[1]) + 1;
    });
}

void refresh_entry(PoEntry& entry, const SourceText& text, std::size_t plural_forms) {
    entry.obsolete = false;
    std::erase_if(entry.comments,
                  [](const std::string& line) { return line.starts_with("#.") || line.starts_with("#:"); });
    for (std::string& line : entry.comments) {
        if (line.starts_with("#~|")) line.erase(1, 1);
    }
    for (const std::string& note : text.notes) entry.comments.push_back("#. " + note);
    for (const std::string& reference : text.references) entry.comments.push_back("#: " + reference);

    if (entry.plural != text.plural) mark_fuzzy(entry);
    entry.plural = text.plural;
    const std::size_t needed = text.plural.empty() ? 1 : plural_forms;
    if (text.plural.empty()) {
        for (std::size_t i = 1; i < entry.forms.size(); ++i) {
            if (!entry.forms[i].empty())
                entry.comments.push_back(fmt::format("# Was msgstr[{}] {:?}", i, entry.forms[i]));
        }
    }
    if (text.plural.empty() || entry.is_blank() || entry.forms.size() < needed) entry.forms.resize(needed);
    sort_comments(entry);
}

bool has_translators_work(const PoEntry& entry) {
    return !entry.is_blank() ||
           std::ranges::any_of(entry.comments, [](const std::string& line) { return line.starts_with("# "); });
}

std::string quoted_po_line(std::string_view text) {
    constexpr std::string_view special = "\a\b\f\n\r\t\v\\\"", letters = "abfnrtv\\\"";
    std::string line = "\"";
    for (const char character : text) {
        const std::size_t known = special.find(character);
        if (known != std::string_view::npos) line += '\\';
        line += known != std::string_view::npos ? letters[known] : character;
    }
    return line + "\"\n";
}

void append_po_field(std::string& out, std::string_view prefix, std::string_view keyword, std::string_view text) {
    out.append(prefix).append(keyword) += ' ';
    const std::size_t first_end = text.find('\n');
    const bool has_lines = first_end != std::string_view::npos && first_end + 1 < text.size();
    out += quoted_po_line(has_lines ? "" : text);
    while (has_lines && !text.empty()) {
        const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
        out.append(prefix) += quoted_po_line(line);
        text.remove_prefix(line.size());
    }
}

} // namespace

void complete_header(detail::PoFile& file, const std::string& tag) {
    const std::string_view rule = file.header_field("Plural-Forms");
    const bool lacks_rule = rule.empty() || rule.find("INTEGER") != std::string_view::npos;
    const bool lacks_language = file.header_field("Language").empty();
    if (!file.header()) {
        PoEntry header;
        header.forms = {"Project-Id-Version: \nPO-Revision-Date: \nLast-Translator: \nLanguage-Team: \nLanguage: \n"
                        "MIME-Version: 1.0\nContent-Type: \nContent-Transfer-Encoding: 8bit\n"};
        file.entries.insert(file.entries.begin(), std::move(header));
    }
    std::string& fields = std::ranges::find_if(file.entries, &PoEntry::is_header)->forms.front();
    set_header_field(fields, "Content-Type", "text/plain; charset=UTF-8");
    if (tag.empty()) return;
    std::string spelling = tag;
    std::ranges::replace(spelling, '-', '_');
    if (lacks_language) set_header_field(fields, "Language", spelling);
    const detail::KnownLanguage* known = detail::known_language(tag);
    if (lacks_rule)
        set_header_field(fields, "Plural-Forms", (known ? known : detail::known_language("en"))->plural_forms);
}

void update_entries(detail::PoFile& file, const TextList& texts, std::size_t plural_forms, TakesText takes,
                    bool retires) {
    std::vector<PoEntry> updated, unused;
    std::map<TextKey, std::vector<PoEntry>> used;
    for (PoEntry& entry : file.entries) {
        if (entry.is_header()) {
            updated.push_back(std::move(entry));
        } else if (texts.find({entry.context, entry.source})) {
            used[{entry.context, entry.source}].push_back(std::move(entry));
        } else if (has_translators_work(entry)) {
            entry.obsolete = entry.obsolete || retires;
            std::erase_if(entry.comments, [](const std::string& line) { return line.starts_with("#:"); });
            unused.push_back(std::move(entry));
        }
    }
    for (const SourceText& text : texts.all()) {
        std::vector<PoEntry>& entries = used[text.key()];
        const bool is_new = std::ranges::all_of(entries, &PoEntry::obsolete) && takes(text);
        if (is_new && entries.empty()) {
            PoEntry& added = entries.emplace_back();
            added.context = text.context;
            added.has_context = !text.context.empty();
            added.source = text.source;
        }
        if (is_new) entries.front().obsolete = false;
        for (PoEntry& entry : entries) {
            if (!entry.obsolete) refresh_entry(entry, text, plural_forms);
            (entry.obsolete ? unused : updated).push_back(std::move(entry));
        }
    }
    std::ranges::stable_sort(unused, {}, &PoEntry::obsolete);
    std::ranges::move(unused, std::back_inserter(updated));
    file.entries = std::move(updated);
}

std::string po_text(const detail::PoFile& file) {
    std::string out;
    for (const PoEntry& entry : file.entries) {
        if (!out.empty()) out += '\n';
        const std::string_view prefix = entry.obsolete ? "#~ " : "";
        for (const std::string& comment : entry.comments) {
            const bool is_earlier_source = entry.obsolete && comment.starts_with("#|");
            out.append(is_earlier_source ? "#~" + comment.substr(1) : comment) += '\n';
        }
        if (entry.has_context) append_po_field(out, prefix, "msgctxt", entry.context);
        append_po_field(out, prefix, "msgid", entry.source);
        const bool is_plural = !entry.plural.empty() || entry.forms.size() > 1;
        if (is_plural) append_po_field(out, prefix, "msgid_plural", entry.plural);
        for (std::size_t i = 0; i < entry.forms.size(); ++i)
            append_po_field(out, prefix, is_plural ? fmt::format("msgstr[{}]", i) : "msgstr", entry.forms[i]);
    }
    if (!file.last_comments.empty()) out += '\n';
    for (const std::string& comment : file.last_comments) out.append(comment) += '\n';
    return out;
}

} // namespace reprise::cli

#include "cli/translation/text_list.hpp"

#include "assets/internal.hpp"
#include "catalog/internal.hpp"
#include "core/internal.hpp"
#include "os/internal.hpp"

#include <algorithm>
#include <filesystem>

namespace reprise::cli {
namespace {

std::vector<std::filesystem::path> cpp_files_in(const std::filesystem::path& folder) {
    namespace fs = std::filesystem;
    std::vector<fs::path> files;
    for (fs::recursive_directory_iterator entry{folder}, end; entry != end; ++entry) {
        const std::string name = entry->path().filename().string();
        std::error_code unknown;
        if (entry->is_directory(unknown)) {
            const bool is_build = name == "build" || fs::exists(entry->path() / "CMakeCache.txt", unknown);
            const bool is_engine = fs::exists(entry->path() / "include/reprise/reprise.hpp", unknown);
            if (is_build || is_engine || name.starts_with('.')) entry.disable_recursion_pending();
        } else if (!name.starts_with('.') && entry->is_regular_file(unknown) &&
                   detail::is_listed(lower_case_extension(name),
                                     ".cpp .cc .cxx .c++ .hpp .hh .hxx .h .inl .ipp .inc .cppm .ixx")) {
            files.push_back(entry->path());
        }
    }
    std::ranges::sort(files, {}, [](const fs::path& file) { return file.generic_string(); });
    return files;
}

/// Comments in a catalog end with their line, and must be UTF-8.
std::string as_comment(std::string_view text) {
    std::string line;
    while (!text.empty()) {
        const char32_t character = utf8::take_code_point(text).value_or(utf8::replacement_character);
        line += utf8::encoded(std::max(character, U' '));
    }
    return line;
}

} // namespace

void TextList::add(SourceText text) {
    if (text.source.empty()) return;
    const std::string place = text.references.empty() ? "" : text.references.front();
    if (detail::first_undecodable_line(text.context + text.source + text.plural) != 0)
        return warnings.push_back(
            fmt::format("{}: the text is not UTF-8, so it is left out; save the file as UTF-8", place));

    const auto [found, is_new] = places_.try_emplace(text.key(), texts_.size());
    if (is_new) texts_.push_back({text.context, text.source, text.plural, {}, {}, text.is_engines});
    SourceText& known = texts_[found->second];
    if (known.plural.empty()) known.plural = text.plural;
    if (!text.plural.empty() && known.plural != text.plural) {
        warnings.push_back(fmt::format("{}: {:?} has the plural {:?} elsewhere; give one of them a context", place,
                                       known.source, known.plural));
    }
    constexpr std::size_t most_comments = 20;
    for (const auto list : {&SourceText::notes, &SourceText::references}) {
        for (const std::string& comment : text.*list) {
            std::string line = as_comment(comment);
            if ((known.*list).size() < most_comments && std::ranges::count(known.*list, line) == 0)
                (known.*list).push_back(std::move(line));
        }
    }
}

const SourceText* TextList::find(const TextKey& key) const {
    const auto found = places_.find(key);
    return found == places_.end() ? nullptr : &texts_[found->second];
}

TextList texts_of_project(const std::string& folder, const Assets& assets) {
    if (!std::filesystem::is_directory(folder)) fail("{}: no such folder", folder);
    TextList texts;
    for (const std::filesystem::path& file : cpp_files_in(folder)) {
        scan_cpp(detail::without_utf16(read_file(file.string(), max_file_size)),
                 file.lexically_relative(folder).generic_string(), texts);
    }
    scan_data(assets, texts);
    add_engine_messages(texts);
    return texts;
}

} // namespace reprise::cli

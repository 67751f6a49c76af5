#pragma once

#include <reprise/assets/assets.hpp>

#include <map>
#include <set>
#include <string>
#include <vector>

namespace reprise::cli {

/// A context and a source.
using TextKey = std::pair<std::string, std::string>;

/// A text that a game or the engine shows.
struct SourceText {
    std::string context{};
    std::string source{};
    std::string plural{};
    std::vector<std::string> notes{};      ///< for translators, each on one line
    std::vector<std::string> references{}; ///< each as "FILE:LINE" or "FILE"
    bool is_engines = false;

    TextKey key() const { return {context, source}; }
};

/// All that a project has to translate, in the order in which it was found.
class TextList {
public:
    /// Adds a text, or else its notes and references to the one that is there.
    void add(SourceText text);
    const SourceText* find(const TextKey& key) const;
    const std::vector<SourceText>& all() const { return texts_; }

    /// The keys in data files and the properties in levels that hold texts.
    std::set<std::string> data_keys;
    /// As `GameOptions::language` is set in the C++.
    std::string source_language = "en";
    /// Whether the C++ lists the languages, and so shows their own names.
    bool lists_languages = false;
    std::vector<std::string> warnings;

private:
    std::vector<SourceText> texts_;
    std::map<TextKey, std::size_t> places_;
};

/// Adds the calls of `tr`, and the data keys that the file declares. `name` is for references.
void scan_cpp(std::string_view code, const std::string& name, TextList& texts);
/// Adds the strings under `data_keys` in the data files and levels.
void scan_data(const Assets& assets, TextList& texts);
void add_engine_messages(TextList& texts);

/// All three, for the C++ in a folder and below it. It passes over hidden folders, build folders, the engine and links
/// to folders.
TextList texts_of_project(const std::string& folder, const Assets& assets);

} // namespace reprise::cli

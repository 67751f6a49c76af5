// Finds the texts in data files and levels.
#include "assets/internal.hpp"
#include "cli/translation/text_list.hpp"
#include "core/internal.hpp"

#include <reprise/level/level.hpp>

#include <algorithm>

namespace reprise::cli {
namespace {

/// Editors spell "sign_text" as "Sign Text" or "SignText".
std::string loose_spelling(std::string_view name) {
    std::string loose = lower_case(name);
    std::erase_if(loose, [](char character) { return character == '_' || character == ' '; });
    return loose;
}

void scan_json_file(std::string_view json, const std::string& path, TextList& texts) {
    // For each array or object that is open, whether the strings in it are texts.
    std::vector<bool> holds_texts;
    std::size_t counted = 0;
    std::ptrdiff_t line = 1;
    detail::scan_json(json, {}, [&](const detail::JsonToken& token) {
        if (token.is_end()) return holds_texts.pop_back();
        const bool is_text = (!holds_texts.empty() && holds_texts.back()) ||
                             (!token.key.empty() && texts.data_keys.contains(std::string{token.key}));
        if (token.is_start()) holds_texts.push_back(is_text);
        if (!is_text || token.type != detail::JsonToken::string) return;
        line += std::ranges::count(json.substr(counted, token.offset - counted), '\n');
        counted = token.offset;
        texts.add({.source = std::string{token.text}, .references = {fmt::format("{}:{}", path, line)}});
    });
}

class LevelScanner {
public:
    LevelScanner(const std::string& path, TextList& texts) : path_(path), texts_(texts) {
        for (const std::string& key : texts.data_keys) keys_.insert(loose_spelling(key));
    }

    void scan(const Level& level) {
        scan(level.properties.all);
        for (const LevelTileset& used : level.tilesets) {
            for (const TileKind& tile : used.tileset->tiles) scan(tile.properties.all);
        }
        for (const LevelLayer& layer : level.layers) {
            scan(layer.properties.all);
            for (const LevelObject& object : layer.objects) scan(object.properties.all);
        }
        for (const Level& part : level.levels) scan(part);
    }

private:
    void scan(const std::vector<Property>& properties, bool are_texts = false) {
        for (const Property& property : properties) {
            const bool is_text = are_texts || (!property.name.empty() && keys_.contains(loose_spelling(property.name)));
            if (is_text && property.kind == PropertyKind::text)
                texts_.add({.source = property.text, .references = {path_}});
            scan(property.items, is_text);
        }
    }

    const std::string& path_;
    TextList& texts_;
    std::set<std::string> keys_;
};

} // namespace

void scan_data(const Assets& assets, TextList& texts) {
    if (texts.data_keys.empty()) return;
    for (const AssetInfo& file : assets.list()) {
        try {
            if (file.kind == AssetKind::data) scan_json_file(assets.get(Data{file.id}).text, file.path, texts);
            if (file.kind == AssetKind::map) LevelScanner{file.path, texts}.scan(assets.get(Map{file.id}));
        } catch (const Error& error) {
            texts.warnings.push_back(fmt::format("{}; its texts are left out", error.what()));
        }
    }
}

} // namespace reprise::cli

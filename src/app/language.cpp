#include "app/language.hpp"

#include "app/injection.hpp"
#include "app/warn.hpp"
#include "catalog/internal.hpp"
#include "platform/internal.hpp"
#include "text/internal.hpp"
#include "world/internal.hpp"

#include <reprise/text/language.hpp>

#include <algorithm>

namespace reprise {

/// The game's language that fits the system's preferences. The list itself stays out of saves and recordings, and a
/// catalog that is added later does not change a replay.
struct SystemLanguage {
    std::string tag{};
};

namespace {

std::string_view current_language(const World& world) {
    for (const std::string* wanted : {&world.get<Settings>().language, &world.get<SystemLanguage>().tag}) {
        if (wanted->empty()) continue;
        const std::string_view found = detail::CatalogIndex::of(world.assets()).best_language_for(*wanted);
        if (!found.empty()) return found;
    }
    return detail::language_rule_of(world).source;
}

/// As `language_of_flag`, for whoever asks at `place`.
std::string_view language_asked_for(const Assets& assets, std::string_view tag, std::string_view place,
                                    bool is_strict) {
    const detail::CatalogIndex& index = detail::CatalogIndex::of(assets);
    if (const std::string_view found = index.best_language_for(tag); !found.empty()) return found;
    std::string problem = fmt::format("{}: the game has no language \"{:.60}\"; it has", place, tag);
    for (const std::string_view known : index.tags())
        problem.append(known == index.tags().front() ? " " : ", ").append(known);
    if (is_strict) throw Error(problem);
    warn("{}", problem);
    return {};
}

/// The tag that a `language_injection` sets; empty for other input.
std::string_view language_set_by(const Injection& injection) {
    constexpr std::string_view start = R"({"language":")";
    if (!injection.json.starts_with(start)) return {};
    const std::string_view rest = std::string_view{injection.json}.substr(start.size());
    const std::string_view tag = rest.substr(0, rest.find('"'));
    return injection == language_injection(tag) ? tag : "";
}

} // namespace

void add_language_rules(Game& game) {
    const auto source = detail::LanguageTag::parse(game.options().language);
    if (!source)
        fail(R"(GameOptions::language is "{}"; it must be a tag such as "en" or "pt-BR")", game.options().language);
    game.kept<SystemLanguage>();
    detail::RuleIndex::set_language_rule(game, {source->spelling(), current_language});
}

std::string_view best_of_languages(const Assets& assets, std::span<const std::string> preferred) {
    const detail::CatalogIndex& index = detail::CatalogIndex::of(assets);
    for (const std::string& wanted : preferred) {
        const std::string_view found = index.best_language_for(wanted);
        if (!found.empty()) return found == index.tags().front() ? "" : found;
    }
    return {};
}

std::string language_of_flag(const Assets& assets, const std::string& flag, bool is_strict) {
    return std::string{language_asked_for(assets, flag, "--language", is_strict)};
}

void check_script_languages(const Assets& assets, const Script& script, const std::string& file, bool is_strict) {
    for (const Injection& injection : script.injections) {
        if (const std::string_view tag = language_set_by(injection); !tag.empty())
            language_asked_for(assets, tag, file, is_strict);
    }
    for (const auto& [tick, frame] : script.frames) {
        for (const Injection& injection : frame.injections) {
            if (const std::string_view tag = language_set_by(injection); !tag.empty())
                language_asked_for(assets, tag, fmt::format("{}: on tick {}", file, tick), is_strict);
        }
    }
}

Injection language_injection(std::string_view tag) {
    return state_injection(detail::type_of<Settings>(), fmt::format(R"({{"language":"{}"}})", tag));
}

Injection system_language_injection(std::string_view tag) {
    return state_injection(detail::type_of<SystemLanguage>(), fmt::format(R"({{"tag":"{}"}})", tag));
}

void PageLanguage::follow(const World& world) {
    const std::string_view tag = language(world);
    if (tag == tag_ && world.assets().revision() == assets_revision_) return;
    tag_ = tag;
    assets_revision_ = world.assets().revision();

    // The page takes the first translation of each text.
    std::vector<PageText> texts;
    for (const detail::Translations* catalog : detail::CatalogIndex::of(world.assets()).fallbacks_of(tag)) {
        for (const detail::CatalogEntry& message : catalog->messages) {
            if (message.context != detail::page_context || !catalog->is_complete(message)) continue;
            const auto is_given = [](std::string_view) { return false; };
            if (!detail::find_place_mistake(message.source, message.forms.front(), false, is_given))
                texts.push_back({message.source, message.forms.front()});
        }
    }
    set_page_language(tag_, texts);
}

} // namespace reprise

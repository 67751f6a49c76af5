#include "app/internal.hpp"
#include "cli/commands.hpp"
#include "cli/translation/catalog_files.hpp"
#include "cli/translation/update_catalog.hpp"
#include "core/internal.hpp"
#include "os/internal.hpp"

#include <algorithm>
#include <filesystem>

namespace reprise::cli {
namespace {

struct ExtractRequest {
    std::string project;
    std::string assets;
    std::string output;
    std::string added;
    bool retires = false;
};

/// Works out every file's new bytes before it writes any.
class Extraction {
public:
    explicit Extraction(const ExtractRequest& request)
        : request_(request), folder_(request.assets.empty() ? std::filesystem::path{request.project} / "assets"
                                                            : std::filesystem::path{request.assets}) {
        const bool has_assets = std::filesystem::is_directory(folder_);
        if (!has_assets && !request.assets.empty()) fail("--assets {}: no such folder", request.assets);
        if (has_assets) assets_ = find_assets(folder_.string());
        texts_ = texts_of_project(request.project, assets_);
        catalogs_ = catalog_files(assets_);
        for (const AssetInfo& file : catalogs_) {
            for (const detail::Translations& language : catalog_of(file).languages) {
                std::set<TextKey>& keys = covered_[language.tag];
                for (const detail::CatalogEntry& message : language.messages)
                    keys.emplace(message.context, message.source);
            }
            if (detail::is_po_file(file.path)) note_obsolete(file);
        }
    }

    void run() {
        const std::string added = language_to_add();
        const auto po = std::ranges::find_if(catalogs_, detail::is_po_file, &AssetInfo::path);
        const bool uses_tables = !catalogs_.empty() && po == catalogs_.end();
        for (const AssetInfo& file : catalogs_)
            detail::is_po_file(file.path) ? update_po(file) : update_csv(file, uses_tables ? added : "");
        if (!added.empty() && !uses_tables) {
            const bool lies_apart = po == catalogs_.end() || po->path.find("LC_MESSAGES") != std::string::npos;
            start_po((lies_apart ? folder_ / "locale" : (folder_ / po->path).parent_path()) / (added + ".po"), added);
        }
        const std::string base =
            request_.output.empty() ? (std::filesystem::path{request_.project} / "messages").string() : request_.output;
        plan_po_template(base + ".pot");
        plan_csv_template(base + ".csv");

        for (const std::string& warning : texts_.warnings) warn("{}", warning);
        for (const auto& [file, bytes] : writes_) {
            if (file.has_parent_path()) std::filesystem::create_directories(file.parent_path());
            write_file_atomically(file.string(), bytes);
            fmt::print("wrote {}\n", file.string());
        }
        const auto engines = std::ranges::count_if(texts_.all(), &SourceText::is_engines);
        fmt::print("{} of the game's texts, and {} of the engine's\n", std::ssize(texts_.all()) - engines, engines);
    }

private:
    const detail::Catalog& catalog_of(const AssetInfo& file) const {
        return assets_.get(Asset<detail::Catalog>{file.id});
    }

    std::string language_to_add() const {
        if (request_.added.empty()) return {};
        const auto tag = detail::LanguageTag::parse(request_.added);
        if (!tag) fail(R"(--add: "{}" is not a language tag such as "de" or "pt-BR")", request_.added);
        return covered_.contains(tag->spelling()) ? "" : tag->spelling();
    }

    void note_obsolete(const AssetInfo& file) {
        std::map<TextKey, AssetId>& keepers = keepers_[catalog_of(file).languages.front().tag];
        for (const detail::PoEntry& entry : assets_.get(Asset<detail::PoFile>{file.id}).entries) {
            if (entry.obsolete && !entry.is_blank()) keepers.try_emplace({entry.context, entry.source}, file.id);
        }
    }

    /// Whether a language lacks a text, and this file is to get it. It then counts as having it.
    bool claim(const AssetInfo& file, const std::string& tag, const SourceText& text) {
        const std::map<TextKey, AssetId>& keepers = keepers_[tag];
        if (const auto keeper = keepers.find(text.key()); keeper != keepers.end() && keeper->second != file.id)
            return false;
        return covered_[tag].insert(text.key()).second;
    }

    void update_po(const AssetInfo& asset) {
        const detail::Translations& language = catalog_of(asset).languages.front();
        detail::PoFile file = assets_.get(Asset<detail::PoFile>{asset.id});
        const std::string before = po_text(file);
        complete_header(file, language.tag);
        update_entries(
            file, texts_, language.plural_rule.forms(),
            [&](const SourceText& text) { return claim(asset, language.tag, text); }, request_.retires);
        // An editor's own wrapping of lines is no reason to write.
        if (std::string after = po_text(file); after != before)
            writes_.emplace_back(folder_ / asset.path, std::move(after));
    }

    void start_po(const std::filesystem::path& path, const std::string& tag) {
        if (std::filesystem::exists(path)) fail("{}: it is there already, and is not in {}", path.string(), tag);
        detail::PoFile file;
        complete_header(file, tag);
        const std::size_t forms = detail::PluralRule::parse(file.header_field("Plural-Forms")).forms();
        update_entries(file, texts_, forms, [](const SourceText&) { return true; }, false);
        writes_.emplace_back(path, po_text(file));
    }

    void update_csv(const AssetInfo& asset, const std::string& added) {
        detail::CsvFile file = assets_.get(Asset<detail::CsvFile>{asset.id});
        const std::string before = csv_text(file);
        if (!added.empty()) {
            // A bare tag that the engine does not know would not be taken for a language.
            const std::string name = detail::known_language(added) ? added : fmt::format("{0} ({0})", added);
            add_column(file, name, {detail::CsvColumn::Role::language, added});
        }
        const std::vector<detail::Translations>& languages = catalog_of(asset).languages;
        update_rows(file, texts_, [&](const SourceText& text) {
            const auto claims = [&](const auto& language) { return claim(asset, language.tag, text); };
            return std::ranges::count_if(languages, claims) > 0;
        });
        plan_table(folder_ / asset.path, before, file);
    }

    void plan_table(const std::filesystem::path& path, const std::string& before, const detail::CsvFile& file) {
        std::string after = csv_text(file);
        if (after != before)
            writes_.emplace_back(path, encoded_like(read_file(path.string(), max_file_size), std::move(after)));
    }

    void plan_po_template(const std::string& path) {
        detail::PoFile file;
        complete_header(file, {});
        update_entries(file, texts_, 2, [](const SourceText&) { return true; }, false);
        if (std::filesystem::is_regular_file(path)) {
            const detail::PoFile& old = assets_.get(assets_.open<detail::PoFile>(path));
            for (const detail::PoEntry& entry : old.entries) {
                if (entry.is_header() || entry.is_blank()) continue;
                fail("{}:{}: this template holds a translation; move it into the assets, named as \"de.po\" is", path,
                     entry.line);
            }
            if (po_text(old) == po_text(file)) return;
        }
        writes_.emplace_back(path, po_text(file));
    }

    void plan_csv_template(const std::string& path) {
        const auto takes_all = [](const SourceText&) { return true; };
        detail::CsvFile file = empty_table();
        if (std::filesystem::is_regular_file(path)) {
            const auto is_it = [&](const AssetInfo& asset) {
                return std::filesystem::equivalent(folder_ / asset.path, path);
            };
            if (std::ranges::any_of(catalogs_, is_it)) return;
            const detail::CsvFile& old = assets_.get(assets_.open<detail::CsvFile>(path));
            // With a column of the user's own, someone is translating it where it lies.
            if (old.header.cells != file.header.cells) file = old;
            update_rows(file, texts_, takes_all);
            return plan_table(path, csv_text(old), file);
        }
        update_rows(file, texts_, takes_all);
        // Without the mark, Excel reads it in a legacy code page.
        writes_.emplace_back(path, "\xEF\xBB\xBF" + csv_text(file));
    }

    const ExtractRequest& request_;
    std::filesystem::path folder_;
    Assets assets_;
    TextList texts_;
    std::vector<AssetInfo> catalogs_;
    std::map<std::string, std::set<TextKey>> covered_; ///< what the catalogs of each language have
    /// For each language, the file that keeps a text's obsolete translation.
    std::map<std::string, std::map<TextKey, AssetId>> keepers_;
    std::vector<std::pair<std::filesystem::path, std::string>> writes_;
};

} // namespace

void add_extract(Command& root) {
    const auto request = std::make_shared<ExtractRequest>();
    root.subcommand("extract", "find a game's texts, write templates for translators, and update its catalogs")
        .argument("DIR", request->project, "the game's folder, with its C++")
        .option("--add", "TAG", request->added, "also start a catalog for this language, such as de or pt-BR")
        .option("--assets", "DIR", request->assets, "the assets folder; DIR/assets by default")
        .option("-o,--output", "BASE", request->output, "write BASE.pot and BASE.csv; DIR/messages by default")
        .flag("--obsolete", request->retires, "mark the .po entries that the game no longer has as obsolete")
        .example("reprise extract my_game --add de")
        .action([request] {
            Extraction{*request}.run();
            return exit_success;
        });
}

} // namespace reprise::cli

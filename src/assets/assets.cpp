#include <reprise/assets/detail/names.hpp>
#include <reprise/assets/pixels.hpp>

#include "assets/assets_internals.hpp"
#include "assets/state.hpp"
#include "core/internal.hpp"

#include <algorithm>
#include <utility>

namespace reprise {
namespace {

/// Written only during static initialisation.
std::vector<const char*>& noted_asset_paths() {
    static std::vector<const char*> paths;
    return paths;
}

[[noreturn]] void fail_for_unknown(const Mounts& mounts, AssetId id, AssetKind kind) {
    if (id == AssetId{}) fail("an empty {} handle was used; give it an asset", detail::name_of(kind));
    for (const char* path : noted_asset_paths()) {
        if (asset_id(path) != id) continue;
        if (!mounts.root())
            fail("the {} \"{}\" is needed, but no assets folder was given", detail::name_of(kind), path);
        fail("{}: no such file{}", mounts.display(path), mounts.case_hint(path, path));
    }
    fail("no {} has the id {:016x}; its file may have been renamed or removed", detail::name_of(kind),
         static_cast<std::uint64_t>(id));
}

} // namespace

bool detail::note_asset_paths(std::initializer_list<const char*> paths) {
    noted_asset_paths().insert(noted_asset_paths().end(), paths);
    return true;
}

Assets::State::State(std::shared_ptr<const FileTree> root) {
    cache.mounts = Mounts(std::move(root));
    cache.names = this;
    if (!cache.mounts.root()) return;
    for (const std::string& path : cache.mounts.root()->all_files()) {
        if (Mounts::is_mounted(path)) {
            fail("{}: a folder cannot be named with a colon and a number; rename it",
                 cache.mounts.root()->display(path));
        }
        cache.enter(path);
        files.push_back({.path = path, .id = asset_id(path)});
    }
}

AssetInfo Assets::State::describe(const std::string& path) const {
    return {path, asset_id(path), classify(cache.mounts, path)};
}

const std::vector<AssetInfo>& Assets::State::classified_files() const {
    if (!std::exchange(classified, true)) {
        for (AssetInfo& file : files) file = describe(file.path);
    }
    return files;
}

Assets::Assets() : Assets(std::make_unique<State>(nullptr)) {}
Assets::Assets(const std::string& folder_or_pack) : Assets(std::make_unique<State>(open_file_tree(folder_or_pack))) {}
Assets::Assets(std::unique_ptr<State> state) : state_(std::move(state)) { support<Pixels, DataFile>(); }
Assets::Assets(Assets&&) noexcept = default;
Assets& Assets::operator=(Assets&&) noexcept = default;
Assets::~Assets() = default;

const detail::AnyContent& Assets::content(AssetId id, detail::AssetLoader loader, AssetKind kind) const {
    CacheEntry* entry = state_->cache.find(id);
    if (entry) return *state_->cache.require(*entry, loader).content;
    const detail::AnyContent* generated = kind == AssetKind::image ? state_->generated.find(id) : nullptr;
    if (!generated) fail_for_unknown(state_->cache.mounts, id, kind);
    return *generated;
}

void detail::AssetsInternals::generate_images_with(ImageGenerator generator) const {
    assets.state_->generated.generator = generator;
}

const std::vector<AssetInfo>& detail::AssetsInternals::unclassified_files() const { return assets.state_->files; }

std::unique_ptr<detail::AnyContent>& detail::AssetsInternals::catalog_index() const {
    return assets.state_->catalog_index;
}

AssetId Assets::find(std::string_view name, AssetKind kind) const { return state_->find(name, kind); }

const detail::AssetNames& detail::AssetsInternals::names() const { return *assets.state_; }

std::unique_ptr<detail::AnyContent>& detail::AssetsInternals::text_cache() const { return assets.state_->text_cache; }

std::size_t detail::AssetsInternals::path_count() const { return assets.state_->cache.path_count(); }

AssetId Assets::add(const std::string& path, detail::AssetLoader loader, std::unique_ptr<detail::AnyContent> content) {
    CacheEntry& entry = state_->cache.enter(path);
    entry.origin = CacheEntry::Origin::added;
    state_->cache.store(entry, {.loader = loader, .content = std::move(content)});
    return asset_id(path);
}

void detail::AssetsInternals::expect_named_files() const {
    for (const char* path : noted_asset_paths()) {
        if (!assets.state_->cache.find(asset_id(path))) {
            fail_for_unknown(assets.state_->cache.mounts, asset_id(path), AssetKind::other);
        }
    }
}

const std::vector<AssetInfo>& Assets::list() const { return state_->classified_files(); }

std::string_view Assets::path_of(AssetId id) const { return state_->cache.path_of(id); }

std::vector<AssetId> Assets::reload_changed() { return state_->cache.reload_changed(); }

std::uint32_t Assets::revision(AssetId id) const {
    const CacheEntry* entry = state_->cache.find(id);
    return entry ? entry->revision : 0;
}

std::uint32_t Assets::revision() const { return state_->cache.revision; }

bool Assets::is_loaded(AssetId id) const {
    const CacheEntry* entry = state_->cache.find(id);
    return entry && !entry->loaded.empty();
}

std::vector<AssetMemory> Assets::memory() const { return state_->cache.memory(); }

std::vector<detail::FileHash> detail::AssetsInternals::hashes() const {
    std::vector<detail::FileHash> hashes;
    for (const auto& [path, version] : assets.state_->cache.versions) {
        if (version.hash) hashes.push_back({path, *version.hash});
    }
    return hashes;
}

std::uint64_t detail::AssetsInternals::hash_of(std::string_view path) const {
    try {
        const Mounts& mounts = assets.state_->cache.mounts;
        return mounts.hash_of(std::string(path), mounts.read(std::string(path)));
    } catch (const Error&) {
        return 0;
    }
}

void detail::AssetsInternals::with_source(const std::string& path, FunctionRef<void(const AssetSource&)> use) const {
    AssetLoad load{.mounts = assets.state_->cache.mounts, .path = path};
    use(load.source());
}

std::string detail::AssetsInternals::local_form(const std::string& path) const {
    return assets.state_->cache.mounts.local_form(path);
}

void detail::AssetsInternals::keep_versions() const { assets.state_->cache.keep_versions(); }

const std::map<std::string, detail::ChangedFile>& detail::AssetsInternals::changed_files() const {
    return assets.state_->cache.changed_files;
}

std::uint64_t detail::AssetsInternals::file_changes() const { return assets.state_->cache.file_changes; }

void detail::AssetsInternals::pin(PinnedFiles files) const { assets.state_->cache.pin(std::move(files)); }

void detail::AssetsInternals::begin_with(const PinnedFiles& files) const {
    Assets::State& state = *assets.state_;
    state.cache.pin(files);
    for (auto& [path, file] : state.cache.changed_files) file.first = file.now;
    // One that has gone from the folder must still be found by name.
    for (const auto& [path, bytes] : files) {
        const auto place = std::ranges::lower_bound(state.files, path, {}, &AssetInfo::path);
        const bool is_listed = place != state.files.end() && place->path == path;
        if (bytes && !is_listed && !Mounts::is_outside(path)) state.files.insert(place, state.describe(path));
    }
}

std::unique_ptr<Assets> detail::AssetsInternals::copy() const {
    const Assets::State& from = *assets.state_;
    auto copied = std::make_unique<Assets>();
    Assets::State& to = *copied->state_;
    to.cache = from.cache;
    to.cache.names = &to;
    to.opened = from.opened;
    to.opened_paths = from.opened_paths;
    to.offered = from.offered;
    to.substitutes = from.substitutes;
    to.files = from.files;
    to.classified = from.classified;
    to.loaders = from.loaders;
    to.generated.generator = from.generated.generator;
    return copied;
}

void detail::AssetsInternals::warn(const std::string& message) const { assets.state_->cache.warn(message); }

void Assets::collect_warnings() {
    if (!state_->cache.warnings) state_->cache.warnings.emplace();
}

std::vector<std::string> Assets::take_warnings() {
    return state_->cache.warnings ? std::exchange(*state_->cache.warnings, {}) : std::vector<std::string>{};
}

} // namespace reprise

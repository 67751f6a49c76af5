#pragma once

#include <reprise/assets/data.hpp>
#include <reprise/assets/kind.hpp>
#include <reprise/assets/source.hpp>
#include <reprise/core/asset.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace reprise {

/// One file in the assets folder.
struct AssetInfo {
    std::string path{};
    AssetId id{};
    AssetKind kind = AssetKind::other;
};

namespace detail {

struct AssetsInternals;

/// A file that was read, with a hash of its bytes as they last were.
struct FileHash {
    std::string path{};
    std::uint64_t hash = 0;
};

} // namespace detail

/// The memory use of one loaded asset.
struct AssetMemory {
    std::string path{};
    std::size_t bytes = 0;
};

/// The progress of background loading, in files.
struct LoadProgress {
    int done = 0;
    int total = 0;

    /// Whether nothing is left to load.
    bool finished() const { return done == total; }
    /// From 0 to 1.
    float fraction() const { return finished() ? 1 : static_cast<float>(done) / static_cast<float>(total); }
};

/// The asset cache: a game's files, and the content loaded from them. It is not thread-safe.
///
/// What is loaded is only a cache: `get` waits for what is not there yet, so no const function's result depends on
/// when something was loaded. References to content stay valid until the next `update` or `reload_changed`.
class Assets {
public:
    /// No folder: only what `open` and `add` bring.
    Assets();
    /// The files in a folder and below it, or in a zip pack. Throws an `Error` if there is neither.
    explicit Assets(const std::string& folder_or_pack);
    Assets(Assets&&) noexcept;
    Assets& operator=(Assets&&) noexcept;
    ~Assets();

    /// An asset's content, loaded now if need be; otherwise this allocates nothing. Throws an `Error` for an empty
    /// handle, or a missing or broken file.
    template <class Content>
    const Content& get(Asset<Content> asset) const {
        const detail::AnyContent& found = content(asset.id, &detail::load_content<Content>, detail::kind_of<Content>);
        return static_cast<const detail::ContentOf<Content>&>(found).value;
    }

    /// A JSON file read into a `T`, and kept as `get` keeps content. Fields that it leaves out have their defaults, and
    /// a handle is written as `find` takes it. An `Error` names the file and the field.
    template <class T>
    const T& data(Data file) const {
        return get(Asset<detail::DataAs<T>>{file.id}).value;
    }

    /// The asset with a name known only at run time: its path, in which the extension and leading folders may be left
    /// out if only one file fits. Throws an `Error` with the nearest match.
    template <class Content>
    Asset<Content> find(std::string_view name) const {
        return {find(name, detail::kind_of<Content>)};
    }

    /// Loads a file from anywhere on disk, which may refer to other files around it. Its id comes from the file's
    /// name, not from where it lies. "~/" is the home folder. Throws an `Error` if it is missing or broken.
    template <class Content>
    Asset<Content> open(const std::string& file) const {
        const Asset<Content> asset{mount(file)};
        get(asset);
        return asset;
    }

    /// Makes content built in code an asset with this `path`, or replaces it.
    template <class Content>
    Asset<Content> add(const std::string& path, Content content) {
        return {add(path, &detail::load_content<Content>,
                    std::make_unique<detail::ContentOf<Content>>(static_cast<Content&&>(content)))};
    }

    /// Every file in the folder, sorted by path. Names that begin with a dot are left out.
    const std::vector<AssetInfo>& list() const;
    /// The path that an id stands for, or nothing if it is unknown.
    std::string_view path_of(AssetId id) const;

    /// Lets `load`, `load_in_background` and `check` load the kinds of file that have these contents. They pass over
    /// other kinds, except images and data.
    template <class... Contents>
    void support() {
        (support(detail::kind_of<Contents>, &detail::load_content<Contents>), ...);
    }

    /// Loads the files in `folder` and below it, and those that they refer to; by default, all. A broken one gives a
    /// warning, and the `get` that needs it an `Error`. If `folder` is one file's path, it throws at once.
    void load(std::string_view folder = {}) const;
    /// The same on another thread. An error is reported by the `get` that needs the file.
    void load_in_background(std::string_view folder = {}) const;
    /// Unloads the content of `folder` at the next `update`. Its handles stay valid.
    void release(std::string_view folder = {}) const;
    /// Loads everything, and returns the message of each error.
    std::vector<std::string> check() const;

    /// Takes in what the background has loaded, and frees what was released. Call it between ticks.
    void update();
    /// The state of background loading at the last `update`. It depends on timing, so keep it out of the simulation.
    LoadProgress progress();
    /// Reloads each asset whose files have changed on disk, and returns their ids. A version that does not load gives
    /// a warning and leaves the last good one. Call it between ticks, a few times a second.
    std::vector<AssetId> reload_changed();

    /// Increases whenever this asset is reloaded, replaced or freed, so that derived data can be rebuilt.
    std::uint32_t revision(AssetId id) const;
    /// Increases whenever any asset's revision does.
    std::uint32_t revision() const;
    /// Whether an asset is in memory. For caches of the presentation; the simulation must not ask.
    bool is_loaded(AssetId id) const;
    /// Every asset in memory, sorted by path. Content that cannot tell its size counts as the files that it came from.
    /// The simulation must not ask.
    std::vector<AssetMemory> memory() const;
    /// Warnings go to standard error, unless they are collected for `take_warnings`.
    void collect_warnings();
    /// Returns the warnings collected since the last call.
    std::vector<std::string> take_warnings();

private:
    friend struct detail::AssetsInternals;
    struct State;
    explicit Assets(std::unique_ptr<State> state);

    const detail::AnyContent& content(AssetId id, detail::AssetLoader loader, AssetKind kind) const;
    AssetId find(std::string_view name, AssetKind kind) const;
    AssetId mount(const std::string& file) const;
    AssetId add(const std::string& path, detail::AssetLoader loader, std::unique_ptr<detail::AnyContent> content);
    void support(AssetKind kind, detail::AssetLoader loader);

    std::unique_ptr<State> state_;
};

} // namespace reprise

#pragma once

#include <reprise/core/asset.hpp>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace reprise {

class AssetSource;

namespace detail {

struct AssetLoad;

/// Loaded content of any type.
struct AnyContent {
    virtual ~AnyContent() = default;
    /// Zero if it cannot tell.
    virtual std::size_t memory() const = 0;
};

/// Loads one type of content, and so also stands for that type.
using AssetLoader = std::unique_ptr<AnyContent> (*)(const AssetSource&);

template <class Content>
struct ContentOf final : AnyContent {
    explicit ContentOf(const AssetSource& source) : value(Content::load(source)) {}
    explicit ContentOf(Content&& content) : value(static_cast<Content&&>(content)) {}

    std::size_t memory() const override {
        if constexpr (requires { value.memory(); }) {
            return value.memory();
        } else {
            return 0;
        }
    }

    Content value;
};

template <class Content>
std::unique_ptr<AnyContent> load_content(const AssetSource& source) {
    return std::make_unique<ContentOf<Content>>(source);
}

} // namespace detail

/// One file, as a loader sees it. A type can be an asset's content if it has
/// `static Content load(const AssetSource&)`. That function may run on another thread, and must not keep the source.
/// With `std::size_t memory() const` it tells `Assets::memory` how many bytes it holds.
///
/// A `relative` path counts from this file's folder. A `line` places a message in this file; 0 is no line.
class AssetSource {
public:
    /// The whole file.
    std::string_view bytes() const { return *bytes_; }
    /// The file without a UTF-8 byte-order mark.
    std::string_view text() const;
    /// The file, for content that reads it after loading.
    const std::shared_ptr<const std::string>& shared_bytes() const { return bytes_; }

    /// What messages call this file.
    const std::string& name() const { return name_; }
    /// The file's path among the assets: the same for every way to reach it, and what its id is the hash of.
    const std::string& path() const { return path_; }

    /// Reads another file; when that one changes, this asset is reloaded. If it is missing, the `Error` names this
    /// file, and calls the other a `what`: "tileset", say.
    AssetSource sibling(std::string_view relative, std::string_view what = "file", int line = 0) const;
    /// Whether `sibling` would find a file.
    bool has_sibling(std::string_view relative) const;
    /// The names of the files in a folder, sorted.
    std::vector<std::string> siblings_in(std::string_view relative) const;

    /// A handle to another file, which must exist but is not loaded yet.
    template <class Content>
    Asset<Content> handle(std::string_view relative, std::string_view what = "file", int line = 0) const {
        return {mention(relative, what, line)};
    }

    /// A handle to content that has no file of its own, such as an image with one colour made transparent. It comes
    /// and goes with the asset being loaded, within which `label` and this file identify it.
    template <class Content>
    Asset<Content> derive(std::string_view label, Content content) const {
        return {keep(label, &detail::load_content<Content>,
                     std::make_unique<detail::ContentOf<Content>>(static_cast<Content&&>(content)))};
    }

    /// Reports "NAME:LINE: message" as a warning.
    void warn(std::string_view message, int line = 0) const;
    /// Throws "NAME:LINE: message" as an `Error`.
    [[noreturn]] void fail(std::string_view message, int line = 0) const;

private:
    friend struct detail::AssetLoad;
    AssetSource(detail::AssetLoad& load, std::string path);

    std::string existing(std::string_view relative, std::string_view what, int line) const;
    AssetId mention(std::string_view relative, std::string_view what, int line) const;
    AssetId keep(std::string_view label, detail::AssetLoader loader, std::unique_ptr<detail::AnyContent> content) const;

    detail::AssetLoad* load_;
    std::string path_;
    std::string name_;
    std::shared_ptr<const std::string> bytes_;
};

} // namespace reprise

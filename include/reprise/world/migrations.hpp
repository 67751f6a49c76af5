#pragma once

#include <reprise/core/detail/reflect.hpp>

#include <string>
#include <vector>

namespace reprise {

namespace detail {

class Placer;

/// A name that old saves may hold.
struct Rename {
    const TypeInfo* type = nullptr; ///< null for an asset
    std::string old_name{};
    std::string member{}; ///< empty if it is the type that was renamed
    AssetId asset{};
};

struct Conversion {
    int version = 0;
    const TypeInfo* type = nullptr;
    const TypeInfo* old = nullptr; ///< null if the function takes none
    void (*function)() = nullptr;
    void (*call)(void (*function)(), const void* old, void* value) = nullptr;
};

} // namespace detail

/// How to read saves that earlier versions of a game wrote. Fields that were added, removed or reordered need nothing.
///
///     game.migrations()
///         .renamed<Hero>("Player")
///         .renamed<Hero>("hp", "health")
///         .changed<Hero>(1, [](Hero& hero) { hero.speed *= 60; });
class Migrations {
public:
    /// `T` had another name.
    template <class T>
    Migrations& renamed(const std::string& old_name) {
        return add(detail::Rename{.type = &detail::type_of<T>(), .old_name = old_name});
    }
    /// A field of the struct `T`, or an enumerator of the enum `T`, had another name.
    template <class T>
    Migrations& renamed(const std::string& old_name, const std::string& new_name) {
        return add(detail::Rename{.type = &detail::type_of<T>(), .old_name = old_name, .member = new_name});
    }
    /// An asset had another path.
    template <class Content>
    Migrations& moved(const std::string& old_path, Asset<Content> asset) {
        return add(detail::Rename{.old_name = old_path, .asset = asset.id});
    }

    /// The meaning of `T` changed in this `version` of the game's saves; number them from 1. `convert` gets each `T`
    /// of an earlier save, with its fields placed by name, after the conversions of earlier versions.
    template <class T>
    Migrations& changed(int version, void (*convert)(T&)) {
        return add(detail::Conversion{version, &detail::type_of<T>(), nullptr, reinterpret_cast<void (*)()>(convert),
                                      [](void (*function)(), const void*, void* value) {
                                          reinterpret_cast<void (*)(T&)>(function)(detail::as<T>(value));
                                      }});
    }
    /// The same, where `Old` has saved fields that `T` no longer has, or has with another type.
    template <class T, class Old>
    Migrations& changed(int version, void (*convert)(const Old&, T&)) {
        return add(detail::Conversion{
            version, &detail::type_of<T>(), &detail::type_of<Old>(), reinterpret_cast<void (*)()>(convert),
            [](void (*function)(), const void* old, void* value) {
                reinterpret_cast<void (*)(const Old&, T&)>(function)(detail::as<Old>(old), detail::as<T>(value));
            }});
    }

    /// The highest version that `changed` was given, or 0. Each save holds it.
    int version() const { return conversions_.empty() ? 0 : conversions_.back().version; }

private:
    friend class detail::Placer;
    Migrations& add(detail::Rename rename);
    Migrations& add(const detail::Conversion& conversion);

    std::vector<detail::Rename> renames_;
    std::vector<detail::Conversion> conversions_; ///< by version
};

} // namespace reprise

#pragma once

#include <reprise/core/detail/reflect.hpp>
#include <reprise/world/world.hpp>

#include <functional>
#include <string>
#include <vector>

namespace reprise {

namespace detail {

/// A name that old files may hold.
struct Rename {
    enum class Of : std::uint8_t { type, member, asset, rule };

    Of of{};
    std::string old_name{};
    // What it has become; nothing if it was dropped.
    const TypeInfo* type = nullptr; ///< or the owner of a member
    std::string new_name{};         ///< of a member or a rule
    AssetId asset{};
};

struct Conversion {
    int version = 0;
    const TypeInfo* type = nullptr;
    const TypeInfo* old = nullptr; ///< null if the function takes none
    void (*function)() = nullptr;
    void (*call)(void (*function)(), const void* old, void* value) = nullptr;
};

struct WorldMigration {
    enum class Where : std::uint8_t { top, scene, everywhere };

    int version = 0;
    Where where{};
    const TypeInfo* scene = nullptr;
    std::function<void(World&)> run{};
};

/// A named step that a sequence no longer has.
struct StepMigration {
    const TypeInfo* locals = nullptr;
    Name old_name{};
    Name new_name{}; ///< empty if the sequence is to be cancelled
    bool dropped = false;
};

struct MigrationList {
    std::vector<Rename> renames{};
    std::vector<Conversion> conversions{}; ///< by version
    std::vector<WorldMigration> worlds{};  ///< by version
    std::vector<StepMigration> steps{};
};

} // namespace detail

/// How to read the saves and stored values that earlier versions of a game wrote. Fields that were added or reordered
/// need nothing.
///
///     game.migrations()
///         .renamed<Hero>("Player")
///         .renamed<Hero>("hp", "health")
///         .changed<Hero>(1, [](Hero& hero) { hero.speed *= 60; })
///         .each(2, [](rp::World& world, rp::Handle<Hero> hero) { world.add(hero, Stamina{}); });
///
/// Each applies only to files that were written before it was declared, so an old name can be used again.
class Migrations {
public:
    /// `T` had another name.
    template <class T>
    Migrations& renamed(const std::string& old_name) {
        return add(detail::Rename{detail::Rename::Of::type, old_name, &detail::type_of<T>()});
    }
    /// A field of the struct `T`, or an enumerator of the enum `T`, had another name.
    template <class T>
    Migrations& renamed(const std::string& old_name, const std::string& new_name) {
        return add(detail::Rename{detail::Rename::Of::member, old_name, &detail::type_of<T>(), new_name});
    }
    /// A rule that may be paused had another name.
    Migrations& renamed_rule(const std::string& old_name, const std::string& new_name);
    /// A step of the sequence with these `Locals` had another name.
    template <class Locals>
    Migrations& renamed_step(Name old_name, Name new_name) {
        list_.steps.push_back({&detail::type_of<Locals>(), old_name, new_name});
        return *this;
    }
    /// A named step was removed. An instance that is in it, or in an unnamed step after it, goes on at `resume_at`; if
    /// that is left out, it is cancelled.
    template <class Locals>
    Migrations& dropped_step(Name old_name, Name resume_at = {}) {
        list_.steps.push_back({&detail::type_of<Locals>(), old_name, resume_at, true});
        return *this;
    }
    /// An asset had another path.
    template <class Content>
    Migrations& moved(const std::string& old_path, Asset<Content> asset) {
        return add(detail::Rename{.of = detail::Rename::Of::asset, .old_name = old_path, .asset = asset.id});
    }

    /// The type (with its namespaces), asset or rule of this name was removed on purpose, so it counts as no loss.
    Migrations& dropped(const std::string& old_name);
    /// The same for a field or an enumerator of `T`.
    template <class T>
    Migrations& dropped(const std::string& old_name) {
        return renamed<T>(old_name, {});
    }

    /// The meaning of `T` changed in this `version` of the game's files; number them from 1. `convert` gets each `T`
    /// of an earlier file, with its fields placed by name, after the conversions of earlier versions.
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

    // Migrations of the whole world. These can spawn, destroy, add and remove. They run in order of version, after
    // every `changed`.

    /// Calls `migrate` once, with the top scene.
    Migrations& once(int version, void (*migrate)(World&)) {
        return add(detail::WorldMigration{version, detail::WorldMigration::Where::top, nullptr, migrate});
    }
    /// Calls `migrate` for each `Scene` on the stack.
    template <class Scene>
    Migrations& scene(int version, void (*migrate)(World&)) {
        return add(
            detail::WorldMigration{version, detail::WorldMigration::Where::scene, &detail::type_of<Scene>(), migrate});
    }
    /// Calls `migrate` for each entity that its parameters select, in any scene, and also if it is inactive.
    template <class F>
    Migrations& each(int version, F migrate) {
        return add(detail::WorldMigration{version, detail::WorldMigration::Where::everywhere, nullptr,
                                          [migrate](World& world) { world.each(migrate); }});
    }

    /// The highest version that was given, or 0. Each save holds it.
    int version() const;
    /// For the engine's loaders.
    const detail::MigrationList& list() const { return list_; }

private:
    Migrations& add(detail::Rename rename);
    Migrations& add(const detail::Conversion& conversion);
    Migrations& add(detail::WorldMigration migration);

    detail::MigrationList list_;
};

} // namespace reprise

#pragma once

#include <reprise/world/migrations.hpp>

#include <set>
#include <span>

namespace reprise::detail {

/// The renames that apply to one file. A file lists those that its build had declared, and gets only the others, so an
/// old name can be used again. A file of release 0.1 has no such list; there, and for a rename that was declared late,
/// the new name in the file shows that it is from after the rename.
class Renames {
public:
    /// Whether the file has a name of the kind that is asked about.
    using Has = FunctionRef<bool(std::string_view name)>;

    /// What a file that is written now lists, such as "Hero.hp", "type Player" and "asset old/hero.png".
    static std::vector<std::string> list(const Migrations& migrations);
    static std::string key_of(const Rename& rename);

    /// `migrations` must outlive this.
    Renames(const Migrations& migrations, std::span<const std::string> listed);

    // Each gives the rename that applies to a name in the file, or null. A name that a later build has given another
    // meaning counts as dropped, and is listed in `reused_later`.

    /// `name` has its namespaces.
    const Rename* type(std::string_view name, Has has);
    /// For a file that has only short names.
    const Rename* choice(const TypeInfo& variant, std::string_view name);
    const Rename* member(const TypeInfo& owner, std::string_view name, Has has);
    /// `is_reused` says that the game has such an asset now.
    const Rename* asset(std::string_view path, bool is_reused, FunctionRef<bool(AssetId)> has);
    const Rename* rule(std::string_view name);

    /// Those that the file does not list.
    std::span<const Rename* const> pending() const { return pending_; }
    /// Whether any was given out.
    bool used() const { return used_; }

    /// A line for each such name.
    const std::set<std::string>& reused_later() const { return reused_later_; }

    /// The names with namespaces that the old name of a type may stand for.
    static std::vector<std::string> old_names_of(const Rename& rename);

private:
    const Rename* find(Rename::Of of, const TypeInfo* owner, std::string_view old_name) const;
    const Rename* find_type(std::string_view old_name) const;
    bool is_in_file_already(const Rename& rename, Has has, std::size_t steps) const;
    const Rename* use(const Rename* rename);
    const Rename* drop_reused(std::string_view name);

    std::vector<const Rename*> pending_;
    /// What the file lists and this build does not declare.
    std::set<std::string, std::less<>> unknown_;
    std::set<std::string> reused_later_;
    Rename dropped_;
    bool used_ = false;
};

} // namespace reprise::detail

// Names are given in rounds, and no round takes back what an earlier one gave: in plain Latin letters and then in any
// script, first without the files of secondary formats and then with them. For most files all come to the same name.
#include "assets/naming.hpp"

#include "assets/paths.hpp"
#include "core/internal.hpp"

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

namespace reprise {
namespace {

/// A sheet or a map is what a game uses, and files of the same name are its parts; a tileset yields to either.
int claim_to_plain_name(const AssetInfo& file) {
    if (file.kind != AssetKind::sheet && file.kind != AssetKind::map) return 0;
    if (file.path.ends_with(".tsx") || file.path.ends_with(".tsj")) return 1;
    // This may be a tileset too, or an export of the other.
    return file.kind == AssetKind::map && file.path.ends_with(".json") ? 2 : 3;
}

/// Whether a path is spelt just as its C++ name is, as "ui/big_rock.png" is and "ui/Big Rock.png" is not.
bool is_spelt_as_its_name(const AssetInfo& file) {
    for (const auto part : std::views::split(without_extension(file.path), '/')) {
        const std::string_view name(part.begin(), part.end());
        if (unicode_identifier_for(name) != name) return false;
    }
    return true;
}

class Namer {
public:
    using Spelling = std::string (*)(std::string_view);

    void run_round(const std::vector<const AssetInfo*>& files, Spelling spell, bool with_hashes = false) {
        spell_ = spell;
        with_hashes_ = with_hashes;
        Requests requests;
        for (const AssetInfo* file : files) place(*file, requests);
        grant(requests, root);
    }

    NameScope root;
    std::set<const AssetInfo*> named;
    /// What last kept a file from a name.
    std::map<const AssetInfo*, std::string> clashes;

private:
    /// The files of one namespace, by the name that each asks for.
    struct Requests {
        std::map<std::string, std::vector<const AssetInfo*>> files;
        std::map<std::string, Requests> folders;
    };

    void place(const AssetInfo& file, Requests& outermost) const {
        Requests* scope = &outermost;
        std::string_view rest = file.path;
        for (std::size_t slash = 0; (slash = rest.find('/')) != std::string_view::npos; rest.remove_prefix(slash + 1)) {
            const std::string name = spell_(rest.substr(0, slash));
            if (name.empty()) return;
            scope = &scope->folders[name];
        }
        const std::string name = with_hashes_ ? hashed_name(file) : spell_(without_extension(rest));
        if (!name.empty()) scope->files[name].push_back(&file);
    }

    /// Files that want one name are told apart by their extensions, and the one with the best claim keeps it as well.
    void grant(const Requests& requests, NameScope& scope) {
        for (const auto& [name, inner] : requests.folders) {
            std::string free_name = name;
            while (scope.handles.contains(free_name)) free_name += free_name.ends_with('_') ? "folder" : "_folder";
            grant(inner, scope.folders[free_name]);
        }
        std::map<std::string, std::vector<const AssetInfo*>> claims;
        for (const auto& [name, files] : requests.files) {
            for (const AssetInfo* file : files) {
                const auto holder = scope.handles.find(name);
                const bool is_free =
                    !scope.folders.contains(name) && (holder == scope.handles.end() || holder->second == file);
                const auto rivals = [&](const AssetInfo* other) {
                    return claim_to_plain_name(*other) >= claim_to_plain_name(*file);
                };
                if (is_free && std::ranges::count_if(files, rivals) == 1) claims[name].push_back(file);
                if (!is_free || files.size() > 1) claims[spell_(file_name_of(file->path))].push_back(file);
            }
        }
        for (auto& [name, files] : std::exchange(claims, {})) grant_one(name, std::move(files), scope);

        // One file's plain name may be another's with its extension, as for "cave.tmx.png" and "cave.tmx".
        for (const auto& [name, files] : requests.files)
            for (const AssetInfo* file : files)
                if (!named.contains(file)) claims[spell_(file_name_of(file->path))].push_back(file);
        for (auto& [name, files] : claims) grant_one(name, std::move(files), scope);
    }

    void grant_one(const std::string& name, std::vector<const AssetInfo*> files, NameScope& scope) {
        if (const auto holder = scope.handles.find(name); holder != scope.handles.end()) {
            std::erase(files, holder->second);
            files.insert(files.begin(), holder->second);
        }
        if (scope.folders.contains(name)) {
            for (const AssetInfo* file : files)
                clashes[file] =
                    fmt::format(R"("{}" and a folder beside it would both be named "{}")", file->path, name);
        } else if (files.size() > 1) {
            for (const AssetInfo* file : files)
                clashes[file] = fmt::format(R"("{}" and "{}" would both be named "{}")", files[0]->path,
                                            (file == files[0] ? files[1] : file)->path, name);
        } else {
            scope.handles[name] = files.front();
            named.insert(files.front());
        }
    }

    Spelling spell_ = nullptr;
    bool with_hashes_ = false;
};

void name_files(std::vector<const AssetInfo*> files, Namer& namer) {
    namer.run_round(files, identifier_for);
    namer.run_round(files, unicode_identifier_for);
    // Of files that clash, one that is spelt as the name has the best claim to it.
    const auto yields = [&](const AssetInfo* file) {
        return !namer.named.contains(file) && !is_spelt_as_its_name(*file);
    };
    if (std::erase_if(files, yields) > 0) namer.run_round(files, unicode_identifier_for);
}

} // namespace

bool is_aseprite_source(const AssetInfo& file) {
    const std::string extension = lower_case_extension(file.path);
    return extension == ".aseprite" || extension == ".ase";
}

bool is_secondary_format(const AssetInfo& file) {
    const std::string extension = lower_case_extension(file.path);
    return is_aseprite_source(file) || extension == ".webp" || extension == ".xml" || extension == ".fnt" ||
           extension == ".fonts" || extension == ".otc";
}

std::string hashed_name(const AssetInfo& file) {
    const auto hash = static_cast<std::uint32_t>(asset_id(file.path));
    return unicode_identifier_for(fmt::format("{}_{:08x}", file_name_of(file.path), hash));
}

AssetNaming name_assets(const std::vector<AssetInfo>& files) {
    std::vector<const AssetInfo*> all, first;
    for (const AssetInfo& file : files) {
        if (file.kind == AssetKind::other) continue;
        all.push_back(&file);
        if (!is_secondary_format(file)) first.push_back(&file);
    }
    Namer namer;
    name_files(first, namer);
    // A file that has lost a clash must not pick up the winner's name with the extension in a later round.
    std::vector<const AssetInfo*> second = all;
    std::erase_if(second,
                  [&](const AssetInfo* file) { return !is_secondary_format(*file) && !namer.named.contains(file); });
    name_files(second, namer);

    std::erase_if(all, [&](const AssetInfo* file) { return namer.named.contains(file); });
    AssetNaming naming;
    for (const AssetInfo* file : all) {
        naming.clashes.push_back(fmt::format(R"({}, so "{}" is named "{}"; rename one)", namer.clashes.at(file),
                                             file->path, hashed_name(*file)));
    }
    constexpr bool with_hashes = true;
    namer.run_round(all, unicode_identifier_for, with_hashes);
    naming.root = std::move(namer.root);
    return naming;
}

} // namespace reprise

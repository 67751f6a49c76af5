// Names are given in rounds, and no round takes back what an earlier one gave: in plain Latin letters and then in any
// script, first without the files that give way and then with them. For most files all come to the same name.
#include "assets/naming.hpp"

#include "assets/classify.hpp"
#include "assets/identifier.hpp"
#include "core/internal.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace reprise {
namespace {

/// A sheet or a map is what a game uses, and its namesakes are its parts; a tileset yields to either.
int claim_to_plain_name(const AssetInfo& file) {
    if (file.kind != AssetKind::sheet && file.kind != AssetKind::map) return 0;
    if (file.path.ends_with(".tsx") || file.path.ends_with(".tsj")) return 1;
    // This may be a tileset too, or an export of the other.
    return file.kind == AssetKind::map && file.path.ends_with(".json") ? 2 : 3;
}

class Namer {
public:
    using Spelling = std::string (*)(std::string_view);

    void run_round(const std::vector<const AssetInfo*>& files, Spelling spell) {
        spell_ = spell;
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
        if (const std::string name = spell_(without_extension(rest)); !name.empty())
            scope->files[name].push_back(&file);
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
};

bool has_extension(const AssetInfo& file, std::string_view extension) {
    return equal_ignoring_case(std::string_view(file.path).substr(without_extension(file.path).size()), extension);
}

} // namespace

bool is_aseprite_source(const AssetInfo& file) {
    return has_extension(file, ".aseprite") || has_extension(file, ".ase");
}

bool gives_way(const AssetInfo& file) {
    return is_aseprite_source(file) || has_extension(file, ".webp") || has_extension(file, ".xml");
}

NameScope name_assets(const std::string& folder, const std::vector<AssetInfo>& files,
                      std::vector<std::string>* warnings) {
    std::vector<const AssetInfo*> all, first;
    for (const AssetInfo& file : files) {
        if (file.kind == AssetKind::other) continue;
        all.push_back(&file);
        if (!gives_way(file)) first.push_back(&file);
    }
    Namer namer;
    namer.run_round(first, identifier_for);
    namer.run_round(first, unicode_identifier_for);
    namer.run_round(all, identifier_for);
    namer.run_round(all, unicode_identifier_for);

    for (const AssetInfo* file : all) {
        if (namer.named.contains(file)) continue;
        const std::string message = fmt::format("{}: {}; rename one", folder, namer.clashes.at(file));
        if (!gives_way(*file)) throw Error(message);
        if (warnings && std::ranges::count(*warnings, message) == 0) warnings->push_back(message);
    }
    return std::move(namer.root);
}

} // namespace reprise

#include "assets/header.hpp"

#include "assets/classify.hpp"
#include "assets/identifier.hpp"
#include "core/fail.hpp"

#include <reprise/assets/assets.hpp>

#include <algorithm>
#include <cctype>
#include <map>

namespace reprise {
namespace {

/// The assets of one namespace, by the name that each asks for.
struct NameScope {
    std::map<std::string, std::vector<AssetInfo>> files;
    std::map<std::string, NameScope> folders;
};

std::string string_literal(std::string_view text) {
    std::string literal = "\"";
    for (const unsigned char byte : text) {
        const bool plain = byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\' && byte != '?';
        literal += plain ? std::string(1, static_cast<char>(byte)) : fmt::format("\\{:03o}", byte);
    }
    return literal + '"';
}

std::string handle_type(AssetKind kind) {
    std::string type(detail::name_of(kind));
    type.front() = static_cast<char>(std::toupper(type.front()));
    return "::reprise::" + type;
}

class HeaderWriter {
public:
    explicit HeaderWriter(const std::string& folder) : folder_(folder) {}

    void place(const AssetInfo& file, NameScope& root) const {
        NameScope* scope = &root;
        std::string_view rest = file.path;
        for (std::size_t slash = 0; (slash = rest.find('/')) != std::string_view::npos; rest.remove_prefix(slash + 1)) {
            scope = &scope->folders[name_for(rest.substr(0, slash), file)];
        }
        scope->files[name_for(without_extension(rest), file)].push_back(file);
    }

    std::string declare(const std::string& name, const NameScope& scope) const {
        std::string text = fmt::format("namespace {} {{\n", name);
        for (const auto& [handle, file] : handles_of(scope)) {
            text += fmt::format("constexpr {} {}{{::reprise::asset_id({})}};\n", handle_type(file->kind), handle,
                                string_literal(file->path));
        }
        for (const auto& [inner_name, inner] : scope.folders) text += declare(inner_name, inner);
        return text + fmt::format("}} // namespace {}\n", name);
    }

private:
    std::string name_for(std::string_view part, const AssetInfo& file) const {
        std::string name = identifier_for(part);
        if (name.empty()) {
            fail("{}/{}: cannot make a C++ name of \"{}\"; rename it to hold a Latin letter or a digit", folder_,
                 file.path, part);
        }
        return name;
    }

    /// Files that want one name are told apart by their extensions. A sheet or a map keeps the plain name as well,
    /// since it is what a game uses, and its namesakes are its parts; a tileset gives way to either.
    std::map<std::string, const AssetInfo*> handles_of(const NameScope& scope) const {
        std::map<std::string, const AssetInfo*> handles;
        const auto give = [&](const std::string& name, const AssetInfo& file) {
            if (scope.folders.contains(name)) {
                fail("{}/{}: this and a folder beside it would both be named \"{}\"; rename one", folder_, file.path,
                     name);
            }
            const auto [given, is_new] = handles.emplace(name, &file);
            if (!is_new) {
                fail(R"({}: "{}" and "{}" would both be named "{}"; rename one)", folder_, given->second->path,
                     file.path, name);
            }
        };
        const auto rank = [](const AssetInfo& file) {
            if (file.kind != AssetKind::sheet && file.kind != AssetKind::map) return 0;
            if (file.path.ends_with(".tsx") || file.path.ends_with(".tsj")) return 1;
            // This may be a tileset too, or an export of the other.
            return file.kind == AssetKind::map && file.path.ends_with(".json") ? 2 : 3;
        };
        for (const auto& [name, files] : scope.files) {
            const bool is_free = !scope.folders.contains(name);
            for (const AssetInfo& file : files) {
                const bool alone = is_free && files.size() == 1;
                const auto rivals = [&](const AssetInfo& other) { return rank(other) >= rank(file); };
                if (is_free && std::ranges::count_if(files, rivals) == 1) give(name, file);
                if (!alone) give(identifier_for(file_name_of(file.path)), file);
            }
        }
        return handles;
    }

    std::string folder_;
};

} // namespace

std::string asset_header(const std::string& folder, const std::string& scope) {
    const Assets assets(folder);
    const HeaderWriter writer(folder);
    NameScope root;
    std::string paths;
    for (const AssetInfo& file : assets.list()) {
        if (file.kind == AssetKind::other) continue;
        writer.place(file, root);
        paths += fmt::format("    {},\n", string_literal(file.path));
    }
    // The variable's name differs between games, so that one program can hold the headers of several.
    return fmt::format("// Generated from the assets folder by each build. Do not edit.\n"
                       "#pragma once\n\n"
                       "#include <reprise/assets/detail/names.hpp>\n\n"
                       "// NOLINTBEGIN\n"
                       "{}\n"
                       "inline const bool reprise_assets_{:016x} = ::reprise::detail::note_asset_paths({{\n{}}});\n"
                       "// NOLINTEND\n",
                       writer.declare(scope, root), static_cast<std::uint64_t>(asset_id(paths)), paths);
}

void update_asset_header(const std::string& folder, const std::string& scope, const std::string& file) {
    const std::string text = asset_header(folder, scope);
    const std::shared_ptr<const FileTree> disk = open_folder("");
    if (!disk->stamp(file) || disk->read(file) != text) write_file(file, text);
}

} // namespace reprise

#include "assets/tools.hpp"

#include "assets/paths.hpp"
#include "core/internal.hpp"

#include <minizip/unzip.h>
#include <minizip/zip.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <map>
#include <mutex>

namespace reprise {
namespace {

/// Tiled's project often lies above the assets folder. A zip cannot hold "../", so a hidden folder stands for that.
constexpr std::string_view folder_above = "../", packed_folder_above = ".above/";

/// A path with each `from` at its start replaced, if it is that of a Tiled project.
std::string with_project_moved(std::string_view path, std::string_view from, std::string_view to) {
    std::string start;
    if (defines_tiled_classes(path))
        for (; path.starts_with(from); path.remove_prefix(from.size())) start += to;
    return start.append(path);
}

class ZipPack final : public FileTree {
public:
    explicit ZipPack(const std::string& file) : name_(file), zip_(unzOpen64(file.c_str()), unzClose) {
        if (!zip_) fail("{}: not a zip pack of assets, or one that is empty or cut short", file);
        int status = unzGoToFirstFile(zip_.get());
        for (; status == UNZ_OK; status = unzGoToNextFile(zip_.get())) enter_current_file();
        if (status != UNZ_END_OF_LIST_OF_FILE) fail("{}: the pack's list of files is damaged", file);
    }

    std::string display(const std::string& path) const override { return name_ + '/' + path; }

    std::optional<FileStamp> stamp(const std::string& path) const override {
        const auto found = files_.find(path);
        if (found == files_.end()) return std::nullopt;
        return FileStamp{.size = found->second.size};
    }

    std::vector<FolderEntry> entries(const std::string& folder) const override {
        std::string prefix = folder == "." || folder == "./" ? "" : folder;
        if (!prefix.empty() && !prefix.ends_with('/')) prefix += '/';
        std::vector<FolderEntry> found;
        for (auto at = files_.lower_bound(prefix); at != files_.end() && at->first.starts_with(prefix); ++at) {
            const std::size_t slash = at->first.find('/', prefix.size());
            const std::string name = at->first.substr(prefix.size(), slash - prefix.size());
            if (found.empty() || found.back().name != name) found.push_back({name, slash != std::string::npos});
        }
        std::ranges::sort(found, {}, &FolderEntry::name);
        return found;
    }

private:
    struct Packed {
        unz64_file_pos position{};
        std::uint64_t size = 0;
    };

    void enter_current_file() {
        unz_file_info64 info{};
        unzGetCurrentFileInfo64(zip_.get(), &info, nullptr, 0, nullptr, 0, nullptr, 0);
        std::string path(info.size_filename, '\0');
        unzGetCurrentFileInfo64(zip_.get(), nullptr, path.data(), path.size(), nullptr, 0, nullptr, 0);
        std::ranges::replace(path, '\\', '/');
        path = std::filesystem::path(path).lexically_normal().relative_path().generic_string();
        // The second is where macOS keeps its notes on the files.
        if (path.empty() || path.ends_with('/') || path.starts_with("__MACOSX/")) return;
        if (path == ".." || path.starts_with("../")) fail("{}: the name {:?} leads outside the pack", name_, path);
        Packed& packed = files_[with_project_moved(path, packed_folder_above, folder_above)];
        packed.size = info.uncompressed_size;
        unzGetFilePos64(zip_.get(), &packed.position);
    }

    std::string read_existing(const std::string& path, std::uint64_t size) const override {
        const std::scoped_lock lock(mutex_);
        // minizip opens a file of bzip2 too, and hands it over still packed.
        int method = 0;
        if (unzGoToFilePos64(zip_.get(), &files_.at(path).position) != UNZ_OK ||
            unzOpenCurrentFile2(zip_.get(), &method, nullptr, 0) != UNZ_OK || method == Z_BZIP2ED) {
            fail("{}: the file is damaged, or packed by a method other than deflate", display(path));
        }
        // The stated size may be false, so memory is touched only for what really comes.
        constexpr unsigned piece = 1 << 16;
        std::string bytes;
        bytes.reserve(size + piece);
        for (int read = 1; read > 0;) {
            const std::size_t had = bytes.size();
            bytes.resize(had + piece);
            read = unzReadCurrentFile(zip_.get(), &bytes[had], piece);
            bytes.resize(had + std::max(read, 0));
        }
        if (unzCloseCurrentFile(zip_.get()) != UNZ_OK || bytes.size() != size) {
            fail("{}: the file is damaged or encrypted in its pack", display(path));
        }
        if (size < 16 * piece) bytes.shrink_to_fit();
        return bytes;
    }

    std::string name_;
    std::map<std::string, Packed> files_;
    /// The archive has one read position, and loads may run on two threads.
    mutable std::mutex mutex_;
    std::unique_ptr<void, int (*)(unzFile)> zip_;
};

bool add_to_zip(zipFile zip, const std::string& path, std::string_view bytes) {
    constexpr int memory_level = 8;
    constexpr int made_on_unix = 3 << 8;
    constexpr int name_is_utf8 = 1 << 11;
    constexpr uLong regular_readable_file = 0100644;
    zip_fileinfo info{};
    info.tmz_date.tm_mday = 1;
    info.tmz_date.tm_year = 1980;
    info.external_fa = regular_readable_file << 16;
    return zipOpenNewFileInZip4_64(zip, path.c_str(), &info, nullptr, 0, nullptr, 0, nullptr, Z_DEFLATED,
                                   Z_DEFAULT_COMPRESSION, 0, -MAX_WBITS, memory_level, Z_DEFAULT_STRATEGY, nullptr, 0,
                                   made_on_unix, name_is_utf8, 0) == ZIP_OK &&
           zipWriteInFileInZip(zip, bytes.data(), bytes.size()) == ZIP_OK && zipCloseFileInZip(zip) == ZIP_OK;
}

} // namespace

std::shared_ptr<const FileTree> open_pack(const std::string& file) { return std::make_shared<ZipPack>(file); }

void expect_packable(const FileTree& tree, const std::vector<std::string>& paths) {
    constexpr std::size_t most_files = 65534;
    if (paths.size() > most_files) {
        fail("{}: a pack holds {} files at most, not {}", tree.display(""), most_files, paths.size());
    }
    for (const std::string& path : paths) {
        tree.readable_size(path);
        if (path.find('\\') != std::string::npos) {
            fail("{}: in a zip, a backslash separates folders; rename the file", tree.display(path));
        }
    }
}

void write_pack(const FileTree& tree, const std::vector<std::string>& paths, const std::string& file,
                FunctionRef<void(std::size_t)> begins) {
    expect_packable(tree, paths);
    if (std::filesystem::exists(file) && !std::filesystem::is_regular_file(file)) {
        fail("{}: cannot write it: it is not a regular file", file);
    }
    const std::string unfinished = file + ".unfinished";
    const auto require = [&](bool succeeded) {
        if (!succeeded) fail("{}: cannot write it: {}", file, std::strerror(errno));
    };
    try {
        const auto close = [](zipFile open) { return zipClose(open, nullptr); };
        std::unique_ptr<void, decltype(close)> zip(zipOpen64(unfinished.c_str(), APPEND_STATUS_CREATE));
        require(zip != nullptr);
        for (std::size_t index = 0; index < paths.size(); ++index) {
            begins(index);
            const std::string name = with_project_moved(paths[index], folder_above, packed_folder_above);
            require(add_to_zip(zip.get(), name, tree.read(paths[index])));
        }
        require(close(zip.release()) == ZIP_OK);
        std::error_code failure;
        std::filesystem::rename(unfinished, file, failure);
        if (failure) fail("{}: cannot write it: {}", file, failure.message());
    } catch (...) {
        std::error_code ignored;
        std::filesystem::remove(unfinished, ignored);
        throw;
    }
}

} // namespace reprise

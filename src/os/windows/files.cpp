#include "os/files.hpp"

#include "core/internal.hpp"
#include "os/native.hpp"
#include "os/windows/win32.hpp"

#include <algorithm>

namespace reprise {
namespace {

// A virus scanner or a backup program holds a file for a moment. Meanwhile it cannot be replaced, and perhaps not
// opened.
constexpr int tries = 50, milliseconds_between = 20;

win32::OwnedHandle open_patiently(const std::filesystem::path& file, DWORD access, DWORD disposition) {
    for (int tried = 1;; ++tried) {
        win32::OwnedHandle opened = win32::open_shared(file, access, disposition);
        if (opened || GetLastError() != ERROR_SHARING_VIOLATION || tried == tries) return opened;
        Sleep(milliseconds_between);
    }
}

bool has_attribute(const std::filesystem::path& file, DWORD attribute) {
    const DWORD attributes = GetFileAttributesW(file.c_str());
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & attribute) != 0;
}

/// One call moves less than 4 GB.
DWORD size_of_piece(std::size_t size) { return static_cast<DWORD>(std::min<std::size_t>(size, 1 << 30)); }

/// Whether a name stands for a device in every folder, whatever extension follows it.
bool is_device_name(std::string_view stem) {
    const auto is_among = [](std::string_view word, std::initializer_list<std::string_view> words) {
        return std::ranges::any_of(words, [&](std::string_view one) { return equal_ignoring_case(word, one); });
    };
    while (stem.ends_with(' ')) stem.remove_suffix(1);
    if (is_among(stem, {"con", "prn", "aux", "nul", "conin$", "conout$"})) return true;
    return is_among(stem.substr(0, 3), {"com", "lpt"}) &&
           is_among(stem.substr(3), {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "¹", "²", "³"});
}

} // namespace

OpenFile::OpenFile(const std::filesystem::path& file, Mode mode)
    : handle_(win32::as_number(mode == Mode::read ? open_patiently(file, GENERIC_READ, OPEN_EXISTING)
                                                  : open_patiently(file, GENERIC_WRITE, CREATE_ALWAYS))) {
    if (handle_ != closed) return;
    error_ = win32::last_error();
    if (has_attribute(file, FILE_ATTRIBUTE_DIRECTORY)) error_ = std::make_error_code(std::errc::is_a_directory);
}

std::size_t OpenFile::read(std::span<char> bytes) {
    DWORD count = 0;
    if (error_ || ReadFile(win32::as_handle(handle_), bytes.data(), size_of_piece(bytes.size()), &count, nullptr))
        return count;
    // That is how a pipe ends.
    if (GetLastError() != ERROR_BROKEN_PIPE) error_ = win32::last_error();
    return 0;
}

void OpenFile::write(std::string_view bytes) {
    while (!error_ && !bytes.empty()) {
        DWORD count = 0;
        if (!WriteFile(win32::as_handle(handle_), bytes.data(), size_of_piece(bytes.size()), &count, nullptr))
            error_ = win32::last_error();
        bytes.remove_prefix(count);
    }
}

void OpenFile::seek(std::uint64_t offset) {
    if (handle_ == closed) return;
    LARGE_INTEGER distance{};
    distance.QuadPart = static_cast<LONGLONG>(offset);
    const bool moved = SetFilePointerEx(win32::as_handle(handle_), distance, nullptr, FILE_BEGIN) != 0;
    error_ = moved ? std::error_code{} : win32::last_error();
}

void OpenFile::sync() {
    if (!error_ && !FlushFileBuffers(win32::as_handle(handle_))) error_ = win32::last_error();
}

void OpenFile::close() {
    if (handle_ != closed) CloseHandle(win32::as_handle(std::exchange(handle_, closed)));
}

std::optional<FileStatus> status_of_file(const std::filesystem::path& file) {
    if (native::is_device(file)) return std::nullopt;
    // This does not open a folder.
    const win32::OwnedHandle opened = win32::open_shared(file, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    BY_HANDLE_FILE_INFORMATION facts{};
    if (!opened || !GetFileInformationByHandle(opened.get(), &facts)) return std::nullopt;
    const FILETIME time = facts.ftLastWriteTime;
    return FileStatus{std::int64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime,
                      std::uint64_t{facts.nFileSizeHigh} << 32 | facts.nFileSizeLow};
}

std::string unreserved_name(std::string name) {
    const std::size_t dot = std::min(name.find('.'), name.size());
    if (is_device_name(std::string_view{name}.substr(0, dot))) name.insert(dot, "+");
    // Windows would drop these from the end of a path, but not from its middle.
    if (name.ends_with('.') || name.ends_with(' ')) name += '+';
    return name;
}

bool native::is_device(const std::filesystem::path& file) {
    // "NUL" becomes "\\.\NUL", and a pipe's name has that form already.
    wchar_t full[MAX_PATH];
    const DWORD size = GetFullPathNameW(file.c_str(), MAX_PATH, full, nullptr);
    return size < MAX_PATH && std::wstring_view{full, size}.starts_with(LR"(\\.\)");
}

std::filesystem::path native::link_target(const std::filesystem::path& file) {
    if (!has_attribute(file, FILE_ATTRIBUTE_REPARSE_POINT)) return file;
    const win32::OwnedHandle opened = win32::open_shared(file, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    std::wstring target(1 << 15, L'\0');
    target.resize(opened ? GetFinalPathNameByHandleW(opened.get(), target.data(), size_of_piece(target.size()), 0) : 0);
    return target.empty() ? file : std::filesystem::path{target};
}

std::error_code native::replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
    for (int tried = 1; !MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
         ++tried) {
        const bool may_be_open = GetLastError() == ERROR_SHARING_VIOLATION || GetLastError() == ERROR_ACCESS_DENIED;
        const std::error_code error = win32::last_error();
        if (has_attribute(to, FILE_ATTRIBUTE_DIRECTORY)) return std::make_error_code(std::errc::is_a_directory);
        if (!may_be_open || tried == tries || has_attribute(to, FILE_ATTRIBUTE_READONLY)) return error;
        Sleep(milliseconds_between);
    }
    return {};
}

std::error_code native::write_access(const std::filesystem::path& place) {
    if (is_device(place)) return {};
    // For a folder, the same bit is FILE_ADD_FILE.
    const win32::OwnedHandle opened =
        win32::open_shared(place, FILE_WRITE_DATA, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    return opened ? std::error_code{} : win32::last_error();
}

} // namespace reprise

#include "os/windows/win32.hpp"

namespace reprise::win32 {

std::wstring wide(std::string_view text) {
    const int size = static_cast<int>(text.size());
    std::wstring result(text.size(), L'\0');
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it gets the size
    result.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, result.data(), size));
    return result;
}

std::string narrow(std::wstring_view text) {
    const int size = static_cast<int>(text.size());
    std::string result(text.size() * 3, '\0');
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it gets the size
    result.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), size, result.data(), size * 3, nullptr, nullptr));
    return result;
}

std::error_code last_error() {
    switch (const DWORD code = GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND: return std::make_error_code(std::errc::no_such_file_or_directory);
    case ERROR_ACCESS_DENIED: return std::make_error_code(std::errc::permission_denied);
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return std::make_error_code(std::errc::no_space_on_device);
    default: return {static_cast<int>(code), std::system_category()};
    }
}

OwnedHandle open_shared(const std::filesystem::path& file, DWORD access, DWORD disposition, DWORD flags) {
    constexpr DWORD everything = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    const HANDLE handle = CreateFileW(file.c_str(), access, everything, nullptr, disposition, flags, nullptr);
    return OwnedHandle{handle == INVALID_HANDLE_VALUE ? nullptr : handle};
}

} // namespace reprise::win32

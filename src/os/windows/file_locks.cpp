#include "os/file_locks.hpp"

#include "os/windows/win32.hpp"

namespace reprise {
namespace {

/// A folder cannot be locked, so a named mutex stands for it. The name is the same by whichever path it is reached.
win32::OwnedHandle mutex_of(const std::filesystem::path& folder) {
    const win32::OwnedHandle opened =
        win32::open_shared(folder, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    BY_HANDLE_FILE_INFORMATION facts{};
    if (!opened || !GetFileInformationByHandle(opened.get(), &facts)) return nullptr;
    const std::string name = fmt::format("Global\\reprise-folder-{:x}-{:x}-{:x}", facts.dwVolumeSerialNumber,
                                         facts.nFileIndexHigh, facts.nFileIndexLow);
    return win32::OwnedHandle{CreateMutexW(nullptr, FALSE, win32::wide(name).c_str())};
}

/// Windows keeps others from reading and writing what is locked, so a claim is on a byte that no file reaches.
OVERLAPPED claimed_byte() {
    OVERLAPPED place{};
    place.OffsetHigh = 1 << 30;
    return place;
}

} // namespace

FolderLock::FolderLock(const std::filesystem::path& folder) : handle_(win32::as_number(mutex_of(folder))) {
    // The holder may have been stopped by a debugger.
    constexpr DWORD milliseconds = 2000;
    if (win32::as_handle(handle_) != INVALID_HANDLE_VALUE) WaitForSingleObject(win32::as_handle(handle_), milliseconds);
}

FolderLock::~FolderLock() {
    if (win32::as_handle(handle_) == INVALID_HANDLE_VALUE) return;
    ReleaseMutex(win32::as_handle(handle_));
    CloseHandle(win32::as_handle(handle_));
}

FileClaim::FileClaim(const std::filesystem::path& file)
    : handle_(win32::as_number(win32::open_shared(file, GENERIC_WRITE, OPEN_ALWAYS))) {
    OVERLAPPED place = claimed_byte();
    if (win32::as_handle(handle_) != INVALID_HANDLE_VALUE)
        LockFileEx(win32::as_handle(handle_), LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &place);
}

FileClaim::~FileClaim() {
    if (win32::as_handle(handle_) != INVALID_HANDLE_VALUE) CloseHandle(win32::as_handle(handle_));
}

bool FileClaim::is_claimed(const std::filesystem::path& file) {
    const win32::OwnedHandle opened = win32::open_shared(file, GENERIC_READ, OPEN_EXISTING);
    OVERLAPPED place = claimed_byte();
    return opened && !LockFileEx(opened.get(), LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &place) &&
           GetLastError() == ERROR_LOCK_VIOLATION;
}

} // namespace reprise

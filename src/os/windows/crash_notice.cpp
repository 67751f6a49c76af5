#include "os/crash_notice.hpp"

#include "os/windows/win32.hpp"

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <exception>

namespace reprise {

struct CrashNotice::State {
    std::wstring from, to;
    std::string line, other_line;
    std::atomic<bool> given{false};
    LPTOP_LEVEL_EXCEPTION_FILTER earlier_filter = nullptr;
    void (*earlier_abort)(int) = nullptr;
    std::terminate_handler earlier_terminate = nullptr;

    /// It leaves the C runtime alone, whose heap or locks may be what is broken.
    void give() {
        if (given.exchange(true)) return;
        const bool renamed = from.empty() || MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING);
        const std::string& text = renamed ? line : other_line;
        DWORD written = 0;
        WriteFile(GetStdHandle(STD_ERROR_HANDLE), text.data(), static_cast<DWORD>(text.size()), &written, nullptr);
    }
};

namespace {

/// A handler can reach nothing but a global.
std::atomic<CrashNotice::State*> active_notice{nullptr};

LONG WINAPI on_unhandled_exception(EXCEPTION_POINTERS* exception) {
    CrashNotice::State* notice = active_notice.load();
    if (!notice) return EXCEPTION_CONTINUE_SEARCH;
    notice->give();
    return notice->earlier_filter ? notice->earlier_filter(exception) : EXCEPTION_CONTINUE_SEARCH;
}

void on_abort(int number) {
    if (CrashNotice::State* notice = active_notice.load()) {
        notice->give();
        std::signal(number, notice->earlier_abort);
    }
    std::raise(number);
}

[[noreturn]] void on_terminate() {
    if (CrashNotice::State* notice = active_notice.load()) {
        notice->give();
        if (notice->earlier_terminate) notice->earlier_terminate();
    }
    std::abort();
}

} // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param): POSIX takes them over
CrashNotice::CrashNotice(std::string from, std::string to, std::string line, std::string other_line) {
    if (active_notice.load()) return;
    state_ = std::make_unique<State>();
    state_->from = win32::wide(from);
    state_->to = win32::wide(to);
    state_->line = std::move(line) + '\n';
    state_->other_line = std::move(other_line) + '\n';
    active_notice = state_.get();

    // For the filter to run on after the stack has overflowed.
    ULONG reserve = 64 << 10;
    SetThreadStackGuarantee(&reserve);
    state_->earlier_filter = SetUnhandledExceptionFilter(on_unhandled_exception);
    state_->earlier_abort = std::signal(SIGABRT, on_abort);
    state_->earlier_terminate = std::set_terminate(on_terminate);
}

CrashNotice::~CrashNotice() {
    if (!state_) return;
    // What the game has installed since then stays.
    if (std::get_terminate() == on_terminate) std::set_terminate(state_->earlier_terminate);
    if (const auto now = std::signal(SIGABRT, state_->earlier_abort); now != on_abort) std::signal(SIGABRT, now);
    if (const auto now = SetUnhandledExceptionFilter(state_->earlier_filter); now != on_unhandled_exception)
        SetUnhandledExceptionFilter(now);
    active_notice = nullptr;
}

} // namespace reprise

#include "os/crash_notice.hpp"

#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <vector>

namespace reprise {
namespace {

constexpr std::array fatal_signals{SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
using SignalAction = struct sigaction;

} // namespace

struct CrashNotice::State {
    std::string from, to, line, other_line;
    std::atomic<bool> given{false};
    std::array<SignalAction, fatal_signals.size()> earlier_actions{};
    std::terminate_handler earlier_terminate = nullptr;
    /// For the handler to run on after the thread's own stack has overflowed. Empty if there was one already.
    std::vector<char> stack{};

    /// It makes only calls that are safe in a signal handler.
    void give() {
        if (given.exchange(true)) return;
        const std::string& text = from.empty() || std::rename(from.c_str(), to.c_str()) == 0 ? line : other_line;
        [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
    }
};

namespace {

/// A signal handler can reach nothing but a global.
std::atomic<CrashNotice::State*> active_notice{nullptr};

void on_fatal_signal(int number, siginfo_t* info, void*) {
    const int earlier_errno = errno;
    if (CrashNotice::State* notice = active_notice.load()) {
        notice->give();
        for (std::size_t i = 0; i < fatal_signals.size(); ++i) {
            if (fatal_signals[i] == number) sigaction(number, &notice->earlier_actions[i], nullptr);
        }
    } else {
        std::signal(number, SIG_DFL);
    }
    // A fault happens again on return, so the next handler sees its true place. A signal that was sent does not.
    if (!info || info->si_code <= 0) std::raise(number);
    errno = earlier_errno;
}

[[noreturn]] void on_terminate() {
    if (CrashNotice::State* notice = active_notice.load()) {
        notice->give();
        if (notice->earlier_terminate) notice->earlier_terminate();
    }
    std::abort();
}

} // namespace

CrashNotice::CrashNotice(std::string from, std::string to, std::string line, std::string other_line) {
    if (active_notice.load()) return;
    state_ = std::make_unique<State>();
    state_->from = std::move(from);
    state_->to = std::move(to);
    state_->line = std::move(line) + '\n';
    state_->other_line = std::move(other_line) + '\n';
    active_notice = state_.get();

    stack_t stack{};
    if (sigaltstack(nullptr, &stack) == 0 && (stack.ss_flags & SS_DISABLE)) {
        state_->stack.resize(std::size_t{256} << 10);
        stack = {};
        stack.ss_sp = state_->stack.data();
        stack.ss_size = state_->stack.size();
        sigaltstack(&stack, nullptr);
    }
    SignalAction action{};
    action.sa_sigaction = on_fatal_signal;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    for (std::size_t i = 0; i < fatal_signals.size(); ++i)
        sigaction(fatal_signals[i], &action, &state_->earlier_actions[i]);
    state_->earlier_terminate = std::set_terminate(on_terminate);
}

CrashNotice::~CrashNotice() {
    if (!state_) return;
    // What the game has installed since then stays.
    if (std::get_terminate() == on_terminate) std::set_terminate(state_->earlier_terminate);
    for (std::size_t i = 0; i < fatal_signals.size(); ++i) {
        SignalAction now{};
        sigaction(fatal_signals[i], nullptr, &now);
        if (now.sa_sigaction == on_fatal_signal) sigaction(fatal_signals[i], &state_->earlier_actions[i], nullptr);
    }
    stack_t stack{};
    if (!state_->stack.empty() && sigaltstack(nullptr, &stack) == 0 && stack.ss_sp == state_->stack.data()) {
        stack.ss_flags = SS_DISABLE;
        sigaltstack(&stack, nullptr);
    }
    active_notice = nullptr;
}

} // namespace reprise

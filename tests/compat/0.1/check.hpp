// All the test framework that these programs have.
#pragma once

#include <cstdio>
#include <exception>
#include <string_view>
#include <vector>

namespace compat {

struct Case {
    const char* name;
    void (*run)();
};

inline std::vector<Case>& cases() {
    static std::vector<Case> all;
    return all;
}

inline int failures = 0;

inline void check(bool holds, const char* claim, const char* file, int line) {
    if (holds) return;
    std::printf("%s:%d: false: %s\n", file, line, claim);
    ++failures;
}

inline int run_cases() {
    for (const Case& each : cases()) {
        try {
            each.run();
        } catch (const std::exception& error) {
            check(false, error.what(), each.name, 0);
        }
    }
    std::printf("%zu cases, %d failures\n", cases().size(), failures);
    return failures == 0 && !cases().empty() ? 0 : 1;
}

inline bool near(double a, double b, double slack = 0.001) { return a - b <= slack && b - a <= slack; }

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }

template <class Error, class F>
bool throws(F call) {
    try {
        call();
    } catch (const Error&) {
        return true;
    }
    return false;
}

} // namespace compat

#define CHECK(...) compat::check(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)

#define CASE(name)                                                                                                     \
    void name();                                                                                                       \
    const bool name##_is_listed = (compat::cases().push_back({#name, name}), true);                                    \
    void name()

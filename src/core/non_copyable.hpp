#pragma once

namespace reprise {

/// The base of a class that owns a resource or is pointed to, and so can be neither copied nor moved.
struct NonCopyable {
    NonCopyable() = default;
    NonCopyable(const NonCopyable&) = delete;
    NonCopyable& operator=(const NonCopyable&) = delete;
};

} // namespace reprise

#pragma once

// Only the compiler's check of a switch knows all of an enum's names, and it is not made in a system header, as an
// installed one is. The line marker ends that status; the pragma before it keeps -Wpedantic quiet about the marker.
#pragma GCC system_header
# 7 __FILE__

namespace reprise::detail {

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpragmas"
#pragma GCC diagnostic ignored "-Wpedantic"
#pragma GCC diagnostic ignored "-Wswitch-default"
#pragma GCC diagnostic error "-Wswitch"
/// Does not compile if `T` has an enumerator outside the range.
template <class T, auto First, auto Last>
void expect_enumerators_between(T value) {
    switch (value) { // reprise: this enum has a name outside -16 to 2099; list its names in Describe<T>::enumerators
#pragma GCC diagnostic ignored "-Wswitch"
#pragma GCC diagnostic ignored "-Wswitch-enum"
    case First ... Last: break;
    }
}
#pragma GCC diagnostic pop

} // namespace reprise::detail

#pragma once

namespace reprise::detail {

class Universe;

/// Throws `BrokenInvariant` for the first claim that the last tick left false, in any scene on the stack.
void check_invariants(const Universe& universe);

} // namespace reprise::detail

#pragma once

namespace reprise {
class World;
}

namespace reprise::widgets {

/// Shows the scene's draft in place of what was shown, and carries the focus, scrolling and the rest over to it.
void adopt_draft(World& world);

} // namespace reprise::widgets

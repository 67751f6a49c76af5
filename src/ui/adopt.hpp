#pragma once

namespace reprise {
class World;
struct WidgetUsed;
} // namespace reprise

namespace reprise::widgets {

/// Shows the scene's draft in place of what was shown, and carries the focus, scrolling and the rest over to it.
void adopt_draft(World& world);

/// Empties the draft that the screens have made for a use. If they did not find its control because a number in the
/// text has changed since it was shown, sends the use again with the new text.
void finish_use(World& world, const WidgetUsed& used);

} // namespace reprise::widgets

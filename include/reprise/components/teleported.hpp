#pragma once

namespace reprise {

/// Send this to an entity or a camera that has jumped, so that it is not drawn gliding there. Its children and the
/// cameras that follow it jump too.
struct Teleported {};

} // namespace reprise

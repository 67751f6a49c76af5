#pragma once

namespace reprise {

/// Send this to an entity or a camera that was moved instantly, so that the move is not interpolated. It also applies
/// to its children, and to cameras that follow it.
struct Teleported {};

} // namespace reprise

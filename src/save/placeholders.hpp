#pragma once

#include <reprise/assets/assets.hpp>
#include <reprise/assets/pixels.hpp>

// Assets that the engine makes, so that a handle in the state is good in any run: the pictures of slots, and the sheet
// that stands for a missing one. Their paths begin with "reprise:".
namespace reprise::detail {

std::string picture_path_of(const std::string& slot);
/// The size of a slot's picture. It depends on nothing else, so that a menu is laid out alike in a replay.
Vec2i picture_size_for(Vec2i screen);
/// `pixels` at another size.
Pixels resized(const Pixels& pixels, Vec2i size);

/// Makes the asset with this path, unless it is there; a picture is blank. False if it is none of these.
bool provide_placeholder(const Assets& assets, const std::string& path, Vec2 screen);
/// Gives a slot's picture its content.
void set_slot_picture(const Assets& assets, const std::string& slot, Pixels pixels);
/// The paths of those that have been made.
std::vector<std::string> placeholders_in(const Assets& assets);

} // namespace reprise::detail

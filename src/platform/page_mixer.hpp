#pragma once

#include "audio/internal.hpp"

namespace reprise {

/// The page's mixer, `page.sound`. Only the web has it.
class PageMixer final : public RemoteMixer {
public:
    /// Throws an `Error` if there is no page, as under Node.js.
    PageMixer();

    /// False while nothing can be heard: before the player's first gesture, or during a phone call. Its voices then
    /// end.
    bool is_open();

    int start(int channels, int rate, std::uint64_t first, bool fades_in) override;
    void append(int voice, std::span<const float> samples, bool is_last) override;
    std::optional<std::uint64_t> control(int voice, const Controls& controls) override;
    void control_bus(int bus, const BusControls& controls) override;
    /// Sends the calls so far, which take effect on the same sample.
    void flush();
};

} // namespace reprise

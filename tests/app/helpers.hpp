#pragma once

#include "app/sample/sample.hpp"
#include "support/process.hpp"

#include <reprise/platform/device_event.hpp>

#include <gmock/gmock.h>

namespace reprise::test::app {

using namespace sample;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

inline DeviceEvent down(Control control, int pad = 0) { return {.control = control, .level = 1, .pad = pad}; }
inline DeviceEvent up(Control control, int pad = 0) { return {.control = control, .pad = pad}; }
inline DeviceEvent pointer_at(Vec2 position) { return {.kind = DeviceEvent::Kind::pointer, .position = position}; }

inline std::string sample_program() { return build_dir() / "test-bin" / "sample_game"; }

/// Runs the sample game with `--headless` and these flags.
inline Outcome run_headless(std::vector<std::string> flags) {
    flags.insert(flags.begin(), {sample_program(), "--headless"});
    return run(std::move(flags));
}

} // namespace reprise::test::app

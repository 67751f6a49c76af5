#pragma once

// All that the engine needs from the operating system and the standard library lacks. This module has no public
// headers.

#include "os/composed_name.hpp"
#include "os/crash_notice.hpp"
#include "os/file_locks.hpp"
#include "os/files.hpp"
#include "os/process.hpp"
#include "os/system.hpp"
#include "os/threads.hpp"
#include "os/user_paths.hpp"

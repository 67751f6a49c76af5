#pragma once

#include "platform/command_line.hpp"
#include "platform/side_context.hpp"
#include "platform/user_data.hpp"

#pragma once

#include "inspector/inspector.hpp"

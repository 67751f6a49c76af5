#include <reprise/light/lighting.hpp>

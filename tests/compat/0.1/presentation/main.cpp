#include "check.hpp"

int main() { return compat::run_cases(); }

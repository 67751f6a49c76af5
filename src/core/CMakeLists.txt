reprise_module(core USES events LINKS nlohmann_json::nlohmann_json PkgConfig::libxxhash PkgConfig::libutf8proc)
# A fused multiply-add rounds differently, so whoever compiles simulation code must not use it.
target_compile_options(reprise_core PUBLIC -ffp-contract=off)
# Traces name source files from the project's root.
target_compile_options(reprise_core PUBLIC "$<BUILD_INTERFACE:-fmacro-prefix-map=${CMAKE_SOURCE_DIR}/=>")
# Saves hold those names too, so the engine's own must not be absolute where it lies outside the game's tree.
target_compile_options(reprise_core PUBLIC "$<BUILD_INTERFACE:-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=>")

reprise_module(core USES events LINKS reprise::lib::json reprise::lib::xxhash reprise::lib::utf8proc)
# A fused multiply-add rounds differently, so whoever compiles simulation code must not use it.
target_compile_options(reprise_core PUBLIC -ffp-contract=off)
# Traces name source files from the project's root.
target_compile_options(reprise_core PUBLIC "$<BUILD_INTERFACE:-fmacro-prefix-map=${CMAKE_SOURCE_DIR}/=>")
# Saves hold those names too, so the engine's own must not be absolute where it lies outside the game's tree.
target_compile_options(reprise_core PUBLIC "$<BUILD_INTERFACE:-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=>")

if(MINGW)
  # Each instance of a template is a section, and a plain COFF object holds only 32,767.
  target_compile_options(reprise_core PUBLIC -Wa,-mbig-obj)
endif()

if(EMSCRIPTEN)
  reprise_web_link_flags(reprise_core)
endif()

# `char` is unsigned on Arm by default.
target_compile_options(reprise_core PUBLIC -fsigned-char)
# Each C library rounds these its own way, so the linker sends a program's calls to math/wrapped.cpp.
set(wrapped sin cos sincos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp exp2 exp10 expm1
            log log2 log10 log1p pow hypot cbrt erf erfc lgamma tgamma fmin fmax)
list(TRANSFORM wrapped APPEND f OUTPUT_VARIABLE wrapped_floats)
list(APPEND wrapped ${wrapped_floats})
list(JOIN wrapped ",--wrap=" wraps)
if(MINGW)
  # Its runtime gets some of their results wrong.
  foreach(name sqrt round roundf lround lroundf llround llroundf modf modff fdim fdimf fma fmaf)
    string(APPEND wraps ",--wrap=${name}")
  endforeach()
elseif(EMSCRIPTEN)
  # Its `fma` rounds some results wrongly.
  string(APPEND wraps ",--wrap=fma,--wrap=fmaf")
  # Without errno, Clang takes libc++'s calls for instructions, and folds them in spite of the flags below.
  target_compile_options(reprise_core PUBLIC -fmath-errno)
endif()
# --undefined takes that file from the archive even if its only callers come later on the command line.
target_link_options(reprise_core INTERFACE "LINKER:--undefined=__wrap_sin,--wrap=${wraps}")
# g++ folds a call on constants to the nearest number, as ours round. Clang would ask its own C library.
list(JOIN wrapped " -fno-builtin-" unfolded)
target_compile_options(reprise_core PUBLIC "$<$<CXX_COMPILER_ID:Clang>:SHELL:-fno-builtin-${unfolded}>")
# Like the C library that it replaces, it is optimised in every build. With no errno, a square root is one instruction.
set_source_files_properties(math/wrapped.cpp PROPERTIES COMPILE_OPTIONS "-O2;-fno-math-errno;-fno-lto")

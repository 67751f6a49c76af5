reprise_tests(determinism PORTABLE USES sim)
# The same arithmetic again, with its constants folded, its sines and cosines merged and its loops vectorised.
set_source_files_properties(optimised.cpp PROPERTIES COMPILE_OPTIONS -O3)

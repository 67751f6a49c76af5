reprise_tests(assets USES assets)
reprise_add_assets(test_assets sample)

# Beside the generated header, so that it finds it.
set(misspelt ${CMAKE_CURRENT_BINARY_DIR}/test_assets_generated/misspelt.cpp)
file(WRITE ${misspelt} "#include \"assets.hpp\"\nconstexpr reprise::Image hero = assets::heor;\n")
add_test(NAME assets.misuse.MISSPELT_NAME
         COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER} -DINCLUDE=${PROJECT_SOURCE_DIR}/include
                 -DFILE=${misspelt} -DCASE=MISSPELT_NAME -DMESSAGE=heor
                 -P ${PROJECT_SOURCE_DIR}/cmake/ExpectCompileError.cmake)

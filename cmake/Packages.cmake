# The .deb and the tarball that `./run package` has CPack make.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME reprise)
set(CPACK_PACKAGE_FILE_NAME reprise-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_CONTACT "The Reprise project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "2D game engine for C++20 whose runs can be replayed")
set(CPACK_PACKAGE_DESCRIPTION "The libraries, the headers, the CMake package and the reprise command.")
set(CPACK_STRIP_FILES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
# The engine's libraries are static, so a game links what they use. dpkg-shlibdeps adds what the programs load.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS cmake/debian-packages.txt)
file(STRINGS cmake/debian-packages.txt packages)
list(JOIN packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
include(CPack)

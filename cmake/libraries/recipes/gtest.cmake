# GoogleTest and GoogleMock, with their main().
compile(googletest/src/gtest-all.cc googlemock/src/gmock-all.cc googlemock/src/gmock_main.cc
        INCLUDES googletest googletest/include googlemock googlemock/include OPTIONS -O0)
install(DIRECTORY "${SOURCE}/googletest/include/" "${SOURCE}/googlemock/include/" DESTINATION include)

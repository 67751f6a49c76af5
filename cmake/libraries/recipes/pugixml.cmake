compile(src/pugixml.cpp)
headers(. src/*.hpp)

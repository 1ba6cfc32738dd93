# The distribution's Duktape library cannot stop a script that runs too long. Its development package also holds the
# source, for programs that need other options, so that is compiled with those of bpmn/script/duktape_options.h.
find_path(DUKTAPE_SOURCE_DIR duktape.c PATHS /usr/share/duktape /usr/local/share/duktape REQUIRED)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/duktape.cpp CONTENT
     "#define DUK_COMPILING_DUKTAPE\n#include \"bpmn/script/duktape_options.h\"\n#include <duktape.c>\n")
add_library(duktape OBJECT ${PROJECT_BINARY_DIR}/duktape.cpp)
target_include_directories(duktape SYSTEM PUBLIC ${DUKTAPE_SOURCE_DIR})
target_include_directories(duktape PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(duktape PRIVATE -w -fno-strict-aliasing)

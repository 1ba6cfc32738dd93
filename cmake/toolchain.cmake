# Compiler settings for every target.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
    add_compile_options(-O2)
endif()
add_compile_options(-Wall -Wextra -Werror -Wno-missing-field-initializers)
add_compile_definitions(SLUICE_VERSION="${PROJECT_VERSION}")

find_program(CCACHE ccache)
if(CCACHE)
    # Without this sloppiness ccache refuses every file that uses a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold HAVE_MOLD)
if(HAVE_MOLD)
    add_link_options(-fuse-ld=mold)
endif()

set(standard_headers <algorithm> <chrono> <condition_variable> <deque> <functional> <map> <memory> <mutex> <optional>
    <set> <span> <string> <thread> <unordered_map> <unordered_set> <variant> <vector> <fmt/core.h>)

function(precompile_standard_headers target)
    target_precompile_headers(${target} PRIVATE ${standard_headers})
endfunction()

# Bundles api/console and compiles it into a target, as `sluice::embedded::console()` of bpmn/embedded.h. It works on a
# copy in the build folder, which gets only the packages that bundling needs.
function(embed_console target)
    find_program(NODE NAMES node nodejs REQUIRED)
    find_program(NPM npm REQUIRED)
    set(source ${PROJECT_SOURCE_DIR}/api/console)
    set(copy ${PROJECT_BINARY_DIR}/console)
    set(generated ${PROJECT_BINARY_DIR}/embedded/console.cpp)
    set(manifests ${source}/package.json ${source}/package-lock.json ${source}/.npmrc ${source}/tsconfig.json)
    file(MAKE_DIRECTORY ${copy})

    add_custom_command(
        OUTPUT ${copy}/installed
        DEPENDS ${source}/package-lock.json
        COMMAND ${CMAKE_COMMAND} -E copy ${manifests} .
        COMMAND ${NPM} ci --omit=dev --ignore-scripts --prefer-offline --loglevel=error
        COMMAND ${CMAKE_COMMAND} -E touch installed
        WORKING_DIRECTORY ${copy}
        COMMENT "Installing the console's packages"
        VERBATIM)

    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${source}/src/* ${source}/public/* ${source}/scripts/*)
    add_custom_command(
        OUTPUT ${generated}
        DEPENDS ${copy}/installed ${manifests} ${files} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed_binary.cmake
        COMMAND ${CMAKE_COMMAND} -E rm -rf src public scripts dist
        COMMAND cp -R ${manifests} ${source}/src ${source}/public ${source}/scripts .
        COMMAND ${NODE} scripts/build.js
        COMMAND ${CMAKE_COMMAND} -DNAME=console -DFOLDER=${copy}/dist -DOUTPUT=${generated}
                -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed_binary.cmake
        WORKING_DIRECTORY ${copy}
        COMMENT "Bundling the console"
        VERBATIM)

    # A library of its own, so that no other source waits for the bundle.
    add_library(console STATIC ${generated})
    target_include_directories(console PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(${target} INTERFACE console)
endfunction()

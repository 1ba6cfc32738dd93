# What Maven builds. None of it is part of `all`, because Sluice itself needs no JVM.
set(java ${PROJECT_BINARY_DIR}/java)
set(bridge_jar ${PROJECT_BINARY_DIR}/sluice-bridge.jar)

# Makes `output` by running Maven on a folder, into build/java/<name>. Further arguments go to Maven.
function(add_maven_build output name folder)
    cmake_parse_arguments(PARSE_ARGV 3 build "" "" "AFTER")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/src/*)
    add_custom_command(
        OUTPUT ${java}/${name}/${output}
        DEPENDS ${sources} ${PROJECT_SOURCE_DIR}/${folder}/pom.xml ${build_AFTER}
        COMMAND ${CMAKE_COMMAND} -E rm -rf ${java}/${name}
        COMMAND mvn --batch-mode --quiet --file ${PROJECT_SOURCE_DIR}/${folder} -Doutput=${java}/${name}
                ${build_UNPARSED_ARGUMENTS}
        COMMENT "Building java/${name}"
        # One at a time, since they download into the same repository.
        JOB_POOL maven
        VERBATIM)
endfunction()
set_property(GLOBAL APPEND PROPERTY JOB_POOLS maven=1)

# It also puts the library into the local Maven repository, where an application's build finds it.
add_maven_build(sluice-bridge.jar bridge compat/java install)
add_custom_command(
    OUTPUT ${bridge_jar}
    DEPENDS ${java}/bridge/sluice-bridge.jar
    COMMAND ${CMAKE_COMMAND} -E copy ${java}/bridge/sluice-bridge.jar ${bridge_jar})
add_custom_target(bridge DEPENDS ${bridge_jar})
install(FILES ${bridge_jar} DESTINATION share/sluice OPTIONAL)

add_maven_build(orders.jar spring samples/spring package AFTER ${bridge_jar})
set(java_fixtures ${java}/spring/orders.jar)
foreach(flowable 6.8.1 8.0.0)
    add_maven_build(classes/fixture/Note.class ${flowable} tests/java/fixture -Dflowable=${flowable} compile
                    dependency:copy-dependencies)
    list(APPEND java_fixtures ${java}/${flowable}/classes/fixture/Note.class)
endforeach()
add_custom_target(java_fixtures DEPENDS ${java_fixtures})

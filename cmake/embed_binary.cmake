# A script that writes the source OUTPUT, in which `sluice::embedded::<NAME>()` has the bytes of every file under FOLDER.
# The assembler reads them, which is much quicker than compiling literals.
file(GLOB_RECURSE files RELATIVE ${FOLDER} ${FOLDER}/*)
set(data "")
set(entries "")
foreach(file IN LISTS files)
    string(MAKE_C_IDENTIFIER "${NAME}_${file}" symbol)
    file(SIZE ${FOLDER}/${file} size)
    string(APPEND data "asm(R\"(.pushsection .rodata; ${symbol}: .incbin \"${FOLDER}/${file}\"; .popsection)\");\n"
                       "extern \"C\" [[gnu::visibility(\"hidden\")]] const char ${symbol}[];\n")
    string(APPEND entries "{\"${file}\", {${symbol}, ${size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"bpmn/embedded.h\"\n${data}"
                     "sluice::embedded::Files sluice::embedded::${NAME}() { return {\n${entries}}; }\n")

add_executable(emit_cpp tool/emit_cpp.cpp)
target_link_libraries(emit_cpp PRIVATE weft_emit)

foreach(name IN ITEMS awkward statements)
  add_custom_command(OUTPUT ${name}.cpp
                     COMMAND emit_cpp "${CMAKE_CURRENT_SOURCE_DIR}/${name}.scenario" ${name}.cpp
                     DEPENDS emit_cpp ${name}.scenario VERBATIM)
  add_executable(emitted_${name} ${name}.cpp)
  target_link_libraries(emitted_${name} PRIVATE weft_07_composition)
endforeach()

weft_tests(emit LINK weft_emit weft_process NEEDS emitted_awkward emitted_statements)

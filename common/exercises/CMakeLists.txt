weft_library(exercises LINK weft_command weft_process weft_text)

file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp)
add_executable(weft-exercises ${commands})
target_link_libraries(weft-exercises PRIVATE weft_exercises weft_flags weft_json)

# This code spends its time waiting for a compiler, and a first check waits for it to be compiled.
foreach(target weft_exercises weft-exercises)
  target_compile_options(${target} PRIVATE -O0)
endforeach()

add_library(weft_drawing_main STATIC timeline/drawing_main.cpp)
target_link_libraries(weft_drawing_main PRIVATE weft_timeline INTERFACE -Wl,--wrap=main)
weft_recipe(drawing_main LINK weft_drawing_main)

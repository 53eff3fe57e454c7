weft_library(download_stages LINK weft_download weft_stages)

add_executable(weft-download main.cpp)
target_link_libraries(weft-download PRIVATE weft_download_stages weft_demo_server weft_flags
                      weft_process weft_timeline)

weft_library(watchdog LINK weft_06_tasks)
set_target_properties(weft_watchdog PROPERTIES WEFT_NO_WATCHDOG ON)

# Each program of the course that has tasks gets it, unless it has that property. Nothing calls the
# watchdog, so the linker has to be told to keep it.
set(wanted "$<NOT:$<BOOL:$<TARGET_PROPERTY:WEFT_NO_WATCHDOG>>>")
target_link_libraries(weft_06_tasks INTERFACE "$<BUILD_INTERFACE:$<${wanted}:weft_watchdog>>")
target_link_options(weft_06_tasks INTERFACE
                    "$<BUILD_INTERFACE:$<${wanted}:-Wl$<COMMA>-u$<COMMA>weft_start_watchdog>>")

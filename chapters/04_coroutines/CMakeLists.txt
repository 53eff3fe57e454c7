weft_chapter(BUILDS_ON 03_futures)

if(TARGET demo_04)
  target_link_libraries(demo_04 PRIVATE weft_demo)
  target_include_directories(test_04_coroutines PRIVATE demo)
endif()

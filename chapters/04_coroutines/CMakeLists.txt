weft_chapter(BUILDS_ON 03_futures DEMO_LINK weft_demo)

if(TARGET demo_04)
  target_include_directories(test_04_coroutines PRIVATE demo)
endif()

# Set the switches of fourq_config.h with zephyr_compile_definitions().
if(CONFIG_FOURQ)
  zephyr_library_named(fourq)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ../src/*.c ../src/*.S)
  zephyr_library_sources(${sources})
  zephyr_include_directories(../include)
endif()

ulpine_library(Runtime Device.cpp VendorApi.cpp LINKS UlpineUsesLLVM ${CMAKE_DL_LIBS})

target_sources(UlpineBackend PRIVATE ../Driver/DeviceLoader.cpp ../Driver/LLVMText.cpp)
target_link_libraries(UlpineBackend PUBLIC UlpineRuntime)

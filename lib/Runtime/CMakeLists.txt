ulpine_library(Runtime Device.cpp VendorApi.cpp LINKS UlpineUsesLLVM ${CMAKE_DL_LIBS})

ulpine_library(Kernels
  Builder.cpp
  Definition.cpp
  Expr.cpp
  Kernel.cpp
  KernelModule.cpp
  NamedKernels.cpp
  Running.cpp
  StepEmitter.cpp
  LINKS UlpineDriver)

//===- MockDriver.h - What the mock driver's files share ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_TEST_GPU_MOCK_MOCKDRIVER_H
#define ULPINE_TEST_GPU_MOCK_MOCKDRIVER_H

#include <cstdint>
#include <functional>

/// The two vendors' routines differ in little but their names.
#define SAME_AS(hip, cuda) decltype(hip)(cuda) __attribute__((alias(#hip)))

namespace ulpine::mock {

enum Status : uint16_t {
  Success = 0,
  InvalidValue = 1,
  OutOfMemory = 2,
  NoDevice = 100,
  InvalidImage = 200,
  InvalidContext = 201,
  InvalidHandle = 400,
  NotFound = 500,
  NotReady = 600,
  IllegalAddress = 700,
  MisalignedAddress = 716,
  IllegalInCapture = 900,
};

inline float clockMilliseconds = 0;

template <typename T, typename Value> int give(T *result, Value value) {
  *result = value;
  return Success;
}

int enqueue(uintptr_t stream, std::function<int()> work);

/// For what the manuals call a "potentially unsafe" call. Unless the thread's
/// mode is relaxed, it voids every capture, and then the call must fail.
bool voidsCaptures();

} // namespace ulpine::mock

#endif // ULPINE_TEST_GPU_MOCK_MOCKDRIVER_H

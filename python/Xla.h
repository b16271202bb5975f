//===- Xla.h - The little that is used of XLA's FFI -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Version 0.3 of its C ABI, declared here so that a build needs no JAX. A
// struct ends at the last field that is used.

#ifndef ULPINE_PYTHON_XLA_H
#define ULPINE_PYTHON_XLA_H

#include <cstddef>
#include <cstdint>

namespace ulpine::python::xla {

constexpr int kMajorVersion = 0, kMinorVersion = 3;
constexpr int kMetadataExtension = 1, kStringAttribute = 4,
              kInvalidArgument = 3;

// NOLINTNEXTLINE(performance-enum-size): the ABI has an int.
enum class DataType : int {
  Pred = 1,
  S32 = 4,
  F16 = 10,
  F32 = 11,
  F64 = 12,
  C64 = 15,
  BF16 = 16,
  C128 = 18,
  F8E5M2 = 19,
  F8E4M3FN = 20,
  F8E4M3B11FNUZ = 23,
  F8E5M2FNUZ = 24,
  F8E4M3FNUZ = 25,
  F8E4M3 = 28,
  F8E3M4 = 29,
  F8E8M0FNU = 33
};

struct Extension;
struct Error;

struct Header {
  size_t size;
  Extension *extension;
};

struct Version {
  Header header;
  int majorNumber, minorNumber;
};

struct Metadata {
  size_t size;
  Version version;
  uint32_t traits;
};

struct Extension {
  size_t size;
  int type;
  Extension *next;
  Metadata *metadata;
};

struct ErrorArguments {
  Header header;
  const char *message;
  int code;
};

struct Api {
  Header header;
  Version version;
  const void *internal;
  Error *(*createError)(ErrorArguments *);
};

struct Buffer {
  Header header;
  DataType type;
  void *data;
  int64_t rank;
  int64_t *shape;
};

struct Buffers {
  Header header;
  int64_t count;
  int *kinds;
  Buffer **items;
};

struct String {
  const char *data;
  size_t size;
};

struct Attributes {
  Header header;
  int64_t count;
  int *kinds;
  String **names;
  void **items;
};

struct CallFrame {
  Header header;
  const Api *api;
  void *context;
  int stage;
  Buffers arguments, results;
  Attributes attributes;
};

} // namespace ulpine::python::xla

#endif // ULPINE_PYTHON_XLA_H

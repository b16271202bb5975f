//===- Target.h - The processor that code is made for ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_CATALOG_TARGET_H
#define ULPINE_CATALOG_TARGET_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace ulpine {

struct Target {
  enum class Kind : uint8_t { Portable, X86, AArch64, Amd, Nvidia };

  Kind kind = Kind::Portable;
  std::string name = "portable"; ///< LLVM's name of the processor.
  std::string features;          ///< Beyond the processor's own.

  /// Takes an LLVM processor name, an AMD target ID such as gfx942:xnack-, or
  /// `native`; nothing means portable code. A CPU without FMA is an error.
  /// `ULPINE_CPU` may name the processor that `native` stands for. An NVIDIA
  /// chip that is newer than LLVM gives the newest known one before it.
  static llvm::Expected<Target> parse(llvm::StringRef name);
  /// What `parse` makes this target of.
  std::string spelling() const;

  bool isGpu() const { return kind == Kind::Amd || kind == Kind::Nvidia; }
  bool isCpu() const { return kind == Kind::X86 || kind == Kind::AArch64; }
  /// Whether its code runs on a whole family of AMD chips.
  bool isGeneric() const { return name.ends_with("-generic"); }
  /// For AMD, LLVM 22 drops a load of 5 to 7 f16 lanes that are then widened,
  /// and cannot select the store of as many that were narrowed.
  bool mayMisconvertHalves(uint64_t lanes) const {
    return (kind == Kind::Amd || kind == Kind::Portable) && lanes > 4 &&
           lanes < 8;
  }
  /// Whether one instruction takes an f32 minimum that keeps NaN.
  bool hasIeeeMinimum() const;
  /// Whether one instruction rounds f32 to bf16, and keeps subnormals.
  bool roundsToBrainFloat() const;
  /// Whether one instruction converts between f32 and the format of this name.
  bool convertsByte(llvm::StringRef format) const;
  /// Whether f64 runs at a 16th of the rate of f32, or less.
  bool hasSlowDoubles() const;
  /// True for SVE, and for portable code.
  bool mayHaveScalableVectors() const;
  /// Empty for portable code.
  llvm::StringRef triple() const;
};

} // namespace ulpine

#endif // ULPINE_CATALOG_TARGET_H

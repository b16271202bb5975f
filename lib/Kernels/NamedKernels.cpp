//===- NamedKernels.cpp - The kernels that have names ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Definition.h"
#include "ulpine/Catalog/UnknownName.h"

#include <cmath>

using namespace ulpine;
using namespace ulpine::kernels;
using llvm::StringRef;

using Describe = std::function<void(Builder &)>;

static Expr activate(StringRef activation, const Expr &x) {
  return activation == "relu" ? maximum(x, 0) : call(activation, {x});
}

static Describe plain(StringRef op, unsigned floats, bool takesInteger) {
  return [=](Builder &builder) {
    llvm::SmallVector<Expr> operands;
    for (char name : StringRef("xyzw").take_front(floats))
      operands.push_back(builder.input(std::string(1, name)));
    if (takesInteger)
      operands.push_back(builder.input("n", Role::Array, ElementType::I32));
    for (const Expr &result : callForAllResults(op, operands))
      builder.output(result);
  };
}

static Describe gated(StringRef activation) {
  return [=](Builder &builder) {
    Expr gate = builder.input("gate");
    builder.output(activate(activation, gate) * builder.input("up"));
  };
}

static Describe biased(StringRef activation) {
  return [=](Builder &builder) {
    Expr x = builder.input("x");
    builder.output(activate(activation, x + builder.input("bias", Role::Row)));
  };
}

static const std::map<std::string, Describe, std::less<>> &allKernels() {
  static const auto kernels = [] {
    std::map<std::string, Describe, std::less<>> named;
    for (const Function &function : allFunctions())
      named[function.name.str()] =
          plain(function.name, function.formula().numFloats,
                function.formula().takesInteger);
    for (const char *op : {"neg", "add", "sub", "mul", "div", "max", "min"})
      named[op] = plain(op, findOperator(op)->numOperands, false);
    named["copy"] = [](Builder &b) { b.output(b.input("x")); };
    named["relu"] = [](Builder &b) {
      b.output(activate("relu", b.input("x")));
    };
    named["softcap"] = [](Builder &b) {
      Expr x = b.input("x"), cap = b.scalar("cap");
      b.output(cap * tanh(x / cap));
    };
    named["swiglu"] = gated("silu");
    named["geglu"] = gated("gelu");
    for (const char *activation :
         {"relu", "sigmoid", "tanh", "silu", "softplus", "gelu", "gelu_tanh",
          "quick_gelu"})
      named[std::string("bias_") + activation] = biased(activation);
    return named;
  }();
  return kernels;
}

std::vector<std::string> kernels::listNamedKernels() {
  auto names = llvm::make_first_range(allKernels());
  return {names.begin(), names.end()};
}

llvm::Expected<Kernel> kernels::buildNamedKernel(StringRef name,
                                                 const Options &options) {
  auto isOwn = [&](const std::string &type) {
    return type == options.type || type == "i32" || type == "bool";
  };
  // An infinite budget stands for none.
  double maxUlp = options.maxUlp.value_or(INFINITY);
  bool needsOwnType = false;
  if (llvm::Expected<const Function &> function = parseFunction(name)) {
    name = function->name;
    // From f32, a narrow result is rounded twice, and a subnormal f16 is
    // normal.
    needsOwnType = function->formula().givesBool
                       ? !function->survivesWidening()
                       : (std::isinf(maxUlp) || maxUlp <= 0.5) &&
                             llvm::all_of(options.outputs, isOwn) &&
                             !options.saturate;
  } else
    consumeError(function.takeError());
  auto found = allKernels().find(std::string_view(name));
  if (found == allKernels().end())
    return unknownName(
        "kernel", name,
        llvm::to_vector_of<StringRef>(llvm::make_first_range(allKernels())));
  Options chosen = options;
  if (needsOwnType && options.compute.empty() &&
      llvm::all_of(options.inputs, isOwn))
    chosen.compute = options.type;
  Builder builder(name, chosen);
  found->second(builder);
  return builder.build();
}

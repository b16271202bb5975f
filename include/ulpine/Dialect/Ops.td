//===- Ops.td - The ulpine dialect ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ULPINE_DIALECT_OPS_TD
#define ULPINE_DIALECT_OPS_TD

include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Dialect/Arith/IR/ArithOpsInterfaces.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/VectorInterfaces.td"

def Ulpine_Dialect : Dialect {
  let name = "ulpine";
  let cppNamespace = "::ulpine::dialect";
  let summary = "Math functions that the `math` dialect lacks";
  let description = [{
    Each op works on floats and on vectors and tensors of them, and is spelled
    like a `math` op. Folding gives the bits that `--ulpine-expand` would.
  }];
  let hasConstantMaterializer = 1;
  let dependentDialects = ["::mlir::arith::ArithDialect"];
}

class Ulpine_Op<string mnemonic, string what, dag floats>
    : Op<Ulpine_Dialect, mnemonic,
         [Pure, SameOperandsAndResultType, VectorUnrollOpInterface,
          DeclareOpInterfaceMethods<ArithFastMathInterface>] #
         ElementwiseMappable.traits> {
  let summary = what;
  let arguments = !con(floats, (ins
      DefaultValuedAttr<Arith_FastMathAttr,
                        "::mlir::arith::FastMathFlags::none">:$fastmath));
  let hasFolder = 1;
}

class Ulpine_OneResultOp<string mnemonic, string what, dag floats, string syntax>
    : Ulpine_Op<mnemonic, what, floats> {
  let results = (outs FloatLike:$result);
  let assemblyFormat = syntax #
      " (`fastmath` `` $fastmath^)? attr-dict `:` type($result)";
  let extraClassDefinition = [{
    ::mlir::OpFoldResult $cppClass::fold(FoldAdaptor adaptor) {
      auto folded = foldThroughRecipe(*this, adaptor.getOperands());
      return folded.empty() ? nullptr : folded.front();
    }
  }];
}

class Ulpine_UnaryOp<string mnemonic, string what>
    : Ulpine_OneResultOp<mnemonic, what, (ins FloatLike:$operand), "$operand">;

def Ulpine_Exp10Op : Ulpine_UnaryOp<"exp10", "10^x">;
def Ulpine_SinpiOp : Ulpine_UnaryOp<"sinpi", "sin(pi x)">;
def Ulpine_CospiOp : Ulpine_UnaryOp<"cospi", "cos(pi x)">;
def Ulpine_TanpiOp : Ulpine_UnaryOp<"tanpi", "tan(pi x)">;
def Ulpine_SigmoidOp : Ulpine_UnaryOp<"sigmoid", "1 / (1 + exp(-x))">;
def Ulpine_SiluOp : Ulpine_UnaryOp<"silu", "x sigmoid(x)">;
def Ulpine_SoftplusOp : Ulpine_UnaryOp<"softplus", "log(1 + exp(x))">;
def Ulpine_GeluOp : Ulpine_UnaryOp<"gelu", "x (1 + erf(x / sqrt(2))) / 2">;
def Ulpine_GeluTanhOp : Ulpine_UnaryOp<"gelu_tanh",
    "x (1 + tanh(sqrt(2 / pi) (x + 0.044715 x^3))) / 2">;
def Ulpine_QuickGeluOp : Ulpine_UnaryOp<"quick_gelu", "x sigmoid(1.702 x)">;

def Ulpine_HypotOp : Ulpine_OneResultOp<"hypot", "sqrt(x^2 + y^2)",
    (ins FloatLike:$lhs, FloatLike:$rhs), "$lhs `,` $rhs">;

def Ulpine_SincospiOp : Ulpine_Op<"sincospi", "sin(pi x) and cos(pi x)",
                                  (ins FloatLike:$operand)> {
  let results = (outs FloatLike:$sin, FloatLike:$cos);
  let assemblyFormat =
      "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($operand)";
  let extraClassDeclaration = [{
    /// Upstream's unrolling takes ops of one result only.
    std::optional<::llvm::SmallVector<int64_t, 4>> getShapeForUnroll() {
      return std::nullopt;
    }
  }];
}

#endif // ULPINE_DIALECT_OPS_TD

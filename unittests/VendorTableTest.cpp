//===- VendorTableTest.cpp - Every row of the vendor table ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MLIRSupport.h"
#include "ulpine/Backend/VendorBitcode.h"
#include "ulpine/Vendor/ComplexRoutines.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Parser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"

#include <dlfcn.h>

using namespace ulpine;
using namespace ulpine::test;
using llvm::cantFail;

static auto routinesOf(Library library) {
  return llvm::make_filter_range(allRoutines(), [=](const Routine &routine) {
    return routine.library == library;
  });
}

static std::string nameOfLibrary(const testing::TestParamInfo<Library> &info) {
  return nameOf(info.param).str();
}

namespace {
class RealBitcode : public testing::TestWithParam<Library> {
protected:
  void SetUp() override {
    if (!llvm::sys::fs::exists(path))
      GTEST_SKIP() << path << " is missing; run scripts/install-vendor-files";
    library = cantFail(readVendorBitcode(GetParam(), path, context));
  }

  std::string path =
      (ULPINE_VENDOR_FILES "/" + nameOf(GetParam()) + ".bc").str();
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> library;
};
} // namespace

INSTANTIATE_TEST_SUITE_P(, RealBitcode,
                         testing::Values(Library::Libdevice, Library::Ocml),
                         nameOfLibrary);

TEST_P(RealBitcode, HasEachRoutineWithItsSignature) {
  for (const Routine &routine : routinesOf(GetParam())) {
    auto convert = [&](LaneType type) {
      llvm::Type *element = toLLVMType(type, context);
      return routine.lanes == 1
                 ? element
                 : llvm::FixedVectorType::get(element, routine.lanes);
    };
    auto parameters = llvm::map_to_vector(routine.operands, convert);
    parameters.append(
        routine.results.size() - routine.numReturned,
        llvm::PointerType::get(context, routine.pointerAddressSpace()));
    llvm::Type *result = routine.numReturned ? convert(routine.results[0])
                                             : llvm::Type::getVoidTy(context);
    const llvm::Function *real = library->getFunction(routine.symbol);
    EXPECT_TRUE(
        real && !real->isDeclaration() &&
        real->getFunctionType() ==
            llvm::FunctionType::get(result, parameters, /*isVarArg=*/false))
        << routine.symbol;
  }
}

TEST_P(RealBitcode, HasNoSymbolThatIsLeftWithoutAReason) {
  for (const llvm::Function &function : *library)
    if (!function.isDeclaration() && !function.hasLocalLinkage() &&
        findRoutines(function.getName()).empty() &&
        !findComplexRoutine(function.getName()))
      EXPECT_NE(whyNotRaised(function.getName()), kUnknownSymbol)
          << function.getName().str();
}

TEST(Libm, HasEachRoutineThatIsLoweredTo) {
  for (const Routine &routine : routinesOf(Library::Libm))
    if (routine.isLoweredTo && routine.meaning->isOpAlone() &&
        !routine.meaning->op.starts_with("arith.m"))
      EXPECT_NE(dlsym(RTLD_DEFAULT, routine.symbol.c_str()), nullptr)
          << routine.symbol;
}

using Rows = testing::TestWithParam<Library>;
INSTANTIATE_TEST_SUITE_P(, Rows,
                         testing::Values(Library::Libdevice, Library::Ocml,
                                         Library::Libm),
                         nameOfLibrary);

static std::vector<mlir::Operation *> findOps(mlir::ModuleOp module,
                                              llvm::StringRef name) {
  std::vector<mlir::Operation *> found;
  module.walk([&](mlir::Operation *op) {
    if (op->getName().getStringRef() == name)
      found.push_back(op);
  });
  return found;
}

TEST_P(Rows, AreRaisedAndTheirDeclarationsGo) {
  auto context = makeContext();
  for (const Routine &routine : routinesOf(GetParam())) {
    SCOPED_TRACE(routine.symbol);
    for (bool upstreamOnly : {false, true}) {
      if (upstreamOnly && routine.meaning->op.starts_with("ulpine.") &&
          !findFunctionOfOp(routine.meaning->op))
        continue;
      auto module = mlir::parseSourceString<mlir::ModuleOp>(
          printCaller(routine), context.get());
      ASSERT_TRUE(module);
      ASSERT_EQ(
          toString(runPipeline(
              *module, upstreamOnly
                           ? "ulpine-raise{assume-c23=true upstream-only=true}"
                           : "ulpine-raise{assume-c23=true}")),
          "");
      EXPECT_EQ(findOps(*module, "func.call").size(), 0U);
      EXPECT_EQ(findOps(*module, "func.func").size(), 1U);
      if (upstreamOnly)
        module->walk([](mlir::Operation *op) {
          EXPECT_NE(op->getName().getDialectNamespace(), "ulpine");
        });
    }
  }
}

TEST_P(Rows, LoweringThenRaisingGivesTheOpBack) {
  auto context = makeContext();
  unsigned tested = 0;
  for (const Routine &routine : routinesOf(GetParam())) {
    llvm::StringRef name = routine.meaning->op;
    bool isLowered = name.starts_with("math.") || name.starts_with("ulpine.") ||
                     name == "arith.remf";
    if (!isLowered || findLowering(GetParam(), name, routine.operands,
                                   routine.isFast) != &routine)
      continue;
    SCOPED_TRACE(routine.symbol);
    auto module = mlir::parseSourceString<mlir::ModuleOp>(printCaller(routine),
                                                          context.get());
    auto describeOp = [&] {
      std::vector<mlir::Operation *> ops = findOps(*module, name);
      std::string text;
      llvm::raw_string_ostream os(text);
      for (mlir::Operation *op : ops) {
        os << op->getAttrDictionary() << op->getResultTypes();
        for (mlir::Value operand : op->getOperands())
          os << cast<mlir::BlockArgument>(operand).getArgNumber();
      }
      return text;
    };
    cantFail(runPipeline(*module, "ulpine-raise"));
    std::string original = describeOp();
    EXPECT_EQ(llvm::StringRef(original).contains("afn"), routine.isFast);

    cantFail(runPipeline(
        *module, "ulpine-to-vendor{library=" + nameOf(GetParam()) + "}"));
    EXPECT_EQ(describeOp(), "");
    EXPECT_NE(module->lookupSymbol(routine.symbol), nullptr);
    cantFail(runPipeline(*module, "ulpine-raise"));
    EXPECT_EQ(describeOp(), original);
    tested += !original.empty();
  }
  EXPECT_GT(tested, 80U);
}

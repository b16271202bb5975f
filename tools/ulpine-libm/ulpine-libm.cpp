//===- ulpine-libm.cpp - Writes the code of libulpine-libm ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Entries.h"
#include "ulpine/Backend/Backend.h"
#include "ulpine/Backend/Files.h"
#include "ulpine/Emit/LLVMEmitter.h"
#include "ulpine/Emit/Legalize.h"
#include "ulpine/Vendor/ComplexRoutines.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InitLLVM.h"

using namespace ulpine;
using namespace ulpine::libm;
using llvm::StringRef;

static constexpr std::array<VectorAbi, 4> kX86Abis = {{
    {'b', 128, "", Level::Avx2, 2},
    {'c', 256, "+avx", Level::Avx2, 2},
    {'d', 256, "+avx2", Level::Avx2, 4},
    {'e', 512, "+avx512f", Level::Avx512, 8},
}};
static constexpr std::array<VectorAbi, 3> kAArch64Abis = {
    {{'n', 64, "+neon"}, {'n', 128, "+neon"}, {'s', 128, "+sve"}}};
/// By `Level`.
static constexpr std::array<StringRef, 3> kFeatures = {
    "", "+avx2,+fma", "+fma,+avx512f,+avx512dq,+avx512bw,+avx512vl"};

static llvm::ExitOnError orExit("ulpine-libm: ");

/// The approximated functions that libm has a name for. The exact ones have
/// the same bits in every libm.
static std::vector<Entry> listEntries() {
  std::vector<Entry> entries;
  for (const Routine &routine : allRoutines()) {
    const Function *function = findFunctionOfOp(routine.meaning->op);
    if (routine.library == Library::Libm && routine.meaning->isOpAlone() &&
        function && function->isCertified() &&
        llvm::all_of(routine.operands, isFloat))
      entries.push_back({routine.symbol, function,
                         &formatOf(routine.operands[0]), !routine.isLoweredTo});
  }
  for (const auto &[symbol, routine] : allComplexRoutines())
    if (routine.library == Library::Libm && !routine.isHelper)
      entries.push_back({symbol, routine.function, routine.format, false});
  return entries;
}

namespace {
class Generator {
public:
  explicit Generator(const Target &target)
      : backend(orExit(Backend::create(target))), module("libm", context) {
    backend.claim(module);
  }

  std::string emitObject();

private:
  llvm::Function *findBody(const Entry &entry, llvm::ElementCount lanes,
                           StringRef features);

  Backend backend;
  llvm::LLVMContext context;
  llvm::Module module;
};
} // namespace

llvm::Function *Generator::findBody(const Entry &entry,
                                    llvm::ElementCount lanes,
                                    StringRef features) {
  std::string name = llvm::formatv("{0}.{1}{2}", entry.symbol,
                                   lanes.getKnownMinValue(), features);
  llvm::erase(name, '+');
  llvm::replace(name, ',', '.');
  if (llvm::Function *known = module.getFunction(name))
    return known;
  const Target &target = backend.getTarget();
  const Recipe &recipe =
      orExit(selectRecipe(*entry.function, *entry.format, {}, target));
  llvm::Type *type = toLLVMType(entry.format->carrier(), context);
  if (!lanes.isScalar())
    type = llvm::VectorType::get(type, lanes);
  bool isPair = recipe.graph.results.size() == 2;
  llvm::Function *body = createFunction(
      module, name, isPair ? llvm::StructType::get(type, type) : type,
      std::vector(recipe.graph.inputs.size(), type), features);
  if (target.kind == Target::Kind::AArch64 && lanes.isVector())
    body->setCallingConv(lanes.isScalable()
                             ? llvm::CallingConv::AArch64_SVE_VectorCall
                             : llvm::CallingConv::AArch64_VectorCall);
  llvm::IRBuilder<> builder(&body->getEntryBlock());
  auto results = emitLLVM(
      builder,
      legalize(recipe.graph, {.target = target, .isWholeProgram = true}),
      target,
      llvm::to_vector_of<llvm::Value *>(make_pointer_range(body->args())));
  if (isPair)
    builder.CreateAggregateRet(results.data(), results.size());
  else
    builder.CreateRet(results[0]);
  return body;
}

std::string Generator::emitObject() {
  bool isX86 = backend.getTarget().kind == Target::Kind::X86;
  std::vector<Entry> entries = listEntries();
  std::vector<std::tuple<const Entry *, const VectorAbi *, Code>> symbols;
  for (const Entry &entry : entries) {
    // Without FMA, the back end calls libm's `fma`, which has the same bits.
    auto one = llvm::ElementCount::getFixed(1);
    llvm::Function *slow = findBody(entry, one, "");
    symbols.emplace_back(
        &entry, nullptr,
        Code{isX86 ? findBody(entry, one, kFeatures[unsigned(Level::Avx2)])
                   : slow,
             slow});
    for (const VectorAbi &abi : isX86
                                    ? llvm::ArrayRef<VectorAbi>(kX86Abis)
                                    : llvm::ArrayRef<VectorAbi>(kAArch64Abis)) {
      auto lanes = llvm::ElementCount::get(abi.bits / entry.format->width,
                                           abi.isScalable());
      if (entry.hasVectorForms() && lanes.isVector() &&
          (entry.function->formula().numResults == 1 ||
           abi.pointersPerRegister != 0))
        symbols.emplace_back(
            &entry, &abi,
            Code{
                findBody(entry, lanes,
                         isX86 ? kFeatures[unsigned(abi.level)] : abi.features),
                slow});
    }
  }
  orExit(backend.optimize(module));
  for (llvm::Function &body : module)
    if (!body.isDeclaration())
      body.setLinkage(llvm::GlobalValue::InternalLinkage);
  for (auto [entry, abi, code] : symbols) {
    if (abi)
      addVectorEntry(*entry, *abi, code);
    else if (entry->isComplex())
      addComplexEntry(*entry, code);
    else if (entry->isLogGamma())
      addLogGammaEntries(*entry, code);
    else
      addScalarEntry(*entry, code);
  }
  orExit(backend.prepare(module));
  return orExit(backend.emitObject(module));
}

static std::string printHeader() {
  std::string text = R"c(/* Tells gcc of the vector functions in libulpine-libm.
   SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception */
#ifndef ULPINE_LIBM_H
#define ULPINE_LIBM_H

#include <math.h>

#if defined(__GNUC__) && !defined(__clang__) && defined(__NO_MATH_ERRNO__)
#define ULPINE_SIMD __attribute__((__simd__("notinbranch"), __const__))
#else
#define ULPINE_SIMD
#endif

#ifdef __cplusplus
extern "C" {
#endif
)c";
  for (const Entry &entry : listEntries()) {
    const Formula &formula = entry.function->formula();
    StringRef real = entry.format == &kF32 ? "float" : "double";
    if (entry.hasVectorForms() && formula.numResults == 1)
      text += llvm::formatv(
          "ULPINE_SIMD {0} {1}({2}) __THROW;\n", real, entry.symbol,
          llvm::join(std::vector(formula.numFloats, real), ", "));
  }
  return text + "#ifdef __cplusplus\n}\n#endif\n\n#undef ULPINE_SIMD\n"
                "#endif /* ULPINE_LIBM_H */\n";
}

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  StringRef kind = argc == 3 ? argv[1] : "";
  if (!llvm::is_contained({"x86_64", "aarch64", "header"}, kind))
    orExit(llvm::createStringError(
        "usage: ulpine-libm x86_64|aarch64|header OUTPUT"));
  Target target = kind == "x86_64"
                      ? Target{Target::Kind::X86, "x86-64-v3", ""}
                      : Target{Target::Kind::AArch64, "generic", ""};
  orExit(writeOutput(argv[2], kind == "header"
                                  ? printHeader()
                                  : Generator(target).emitObject()));
  return 0;
}

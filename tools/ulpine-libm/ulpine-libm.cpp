//===- ulpine-libm.cpp - Writes the code of libulpine-libm ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Builder.h"
#include "ulpine/Backend/Backend.h"
#include "ulpine/Backend/Files.h"
#include "ulpine/Catalog/Identities.h"
#include "ulpine/Emit/LLVMEmitter.h"
#include "ulpine/Emit/Legalize.h"
#include "ulpine/Vendor/ComplexRoutines.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

#include <map>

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

static constexpr auto kOneLane = llvm::ElementCount::getFixed(1);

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
  /// The graphs of one entry, which serve every shape of operands.
  struct Graphs {
    Graph whole, usual;
    QuietRanges ofScalars, ofVectors;
  };
  /// A usual path that awaits its guard.
  struct Unguarded {
    Code code;
    QuietRanges ranges;
  };

  /// Of the entry's own function, or of a simpler one.
  Graphs findGraphs(const Entry &entry, const Function &function) const;
  void addUsualPath(const Entry &entry, const Code &code, const Graphs &graphs);
  void addSimplerPaths(const Entry &entry, Code &code);
  llvm::Function *addFunction(const Entry &entry, llvm::ElementCount lanes,
                              StringRef role, StringRef features);
  /// `abi` is null for scalars.
  const Code &findCode(const Entry &entry, const Graphs &graphs,
                       llvm::ElementCount lanes, const VectorAbi *abi);

  bool isX86() const { return backend.getTarget().kind == Target::Kind::X86; }

  Backend backend;
  llvm::LLVMContext context;
  llvm::Module module;
  /// By symbol, lanes and whether they scale. Two ABIs may share one.
  std::map<std::tuple<StringRef, unsigned, bool>,
           std::pair<const Entry *, Code>>
      shapes;
  std::vector<Unguarded> unguarded;
};
} // namespace

Generator::Graphs Generator::findGraphs(const Entry &entry,
                                        const Function &function) const {
  LegalizeOptions options = {.target = backend.getTarget(),
                             .isWholeProgram = true};
  const Recipe &recipe =
      orExit(selectRecipe(function, *entry.format, {}, options.target));
  Graphs graphs;
  graphs.whole = legalize(recipe.graph, options);
  if (entry.isComplex())
    return graphs;
  const Shape &shape = entry.function->shape();
  graphs.usual = legalize(takeUsualPath(recipe.graph, shape), options);
  graphs.ofScalars = findQuietRanges(graphs.usual, shape, Underflow::IsLoud);
  // A vector would leave the usual path for one zero or tiny lane.
  graphs.ofVectors = findQuietRanges(graphs.usual, shape, Underflow::IsQuiet);
  return graphs;
}

llvm::Function *Generator::addFunction(const Entry &entry,
                                       llvm::ElementCount lanes, StringRef role,
                                       StringRef features) {
  llvm::Type *type = toLLVMType(entry.format->carrier(), context);
  if (!lanes.isScalar())
    type = llvm::VectorType::get(type, lanes);
  const Formula &formula = entry.function->formula();
  llvm::Function *function = createFunction(
      module,
      llvm::formatv("{0}.{1}{2}.{3}", entry.symbol,
                    lanes.isScalable() ? "x" : "", lanes.getKnownMinValue(),
                    role),
      formula.numResults == 2 ? llvm::StructType::get(type, type) : type,
      std::vector(formula.numFloats, type), features);
  if (!isX86() && lanes.isVector())
    function->setCallingConv(lanes.isScalable()
                                 ? llvm::CallingConv::AArch64_SVE_VectorCall
                                 : llvm::CallingConv::AArch64_VectorCall);
  return function;
}

void Generator::addUsualPath(const Entry &entry, const Code &code,
                             const Graphs &graphs) {
  emitUsualPath(entry, code, graphs.usual, backend.getTarget());
  bool isScalar = !code.usual->getArg(0)->getType()->isVectorTy();
  // Scalars that were paired in a register would compute its other lanes too.
  if (isScalar)
    code.usual->addFnAttr(llvm::Attribute::NoImplicitFloat);
  unguarded.push_back({code, isScalar ? graphs.ofScalars : graphs.ofVectors});
}

/// pow(x, 2) is a rare path of the recipe, but not a rare call.
void Generator::addSimplerPaths(const Entry &entry, Code &code) {
  for (const Identity &identity : entry.function->identities) {
    std::vector<std::optional<double>> constants(entry.function->numOperands());
    constants[identity.operand] = identity.value;
    if (std::optional<SimplerCall> call =
            findSimplerCall(*entry.function, constants)) {
      Code own = code;
      own.operands = {call->operand};
      own.usual = addFunction(
          entry, kOneLane, call->function.name,
          code.usual->getFnAttribute("target-features").getValueAsString());
      addUsualPath(entry, own, findGraphs(entry, call->function));
      code.simpler.push_back(own.usual);
    }
  }
}

const Code &Generator::findCode(const Entry &entry, const Graphs &graphs,
                                llvm::ElementCount lanes,
                                const VectorAbi *abi) {
  auto [place, isNew] = shapes.try_emplace(
      {entry.symbol, lanes.getKnownMinValue(), lanes.isScalable()}, &entry,
      Code());
  Code &code = place->second.second;
  if (!isNew)
    return code;
  auto addWhole = [&](StringRef role, StringRef features) {
    Builder builder(addFunction(entry, lanes, role, features));
    builder.returnAll(emitLLVM(builder, graphs.whole, backend.getTarget(),
                               builder.arguments()));
    return &builder.function;
  };
  if (isX86())
    code.level = abi ? abi->level : Level::Avx2;
  StringRef known = abi ? abi->features.data() : "";
  StringRef features = isX86() ? kFeatures[unsigned(code.level)] : known;
  code.whole = addWhole("whole", features);
  // Without FMA, the back end calls libm's `fma`, which has the same bits.
  if (isX86())
    code.slow = abi ? findCode(entry, graphs, kOneLane, nullptr).slow
                    : addWhole("slow", known);
  if (entry.isComplex())
    return code;
  code.careful = addFunction(entry, lanes, "careful", known);
  // The optimiser sees only its declaration, and must keep that.
  code.careful->deleteBody();
  llvm::appendToCompilerUsed(module, code.careful);
  code.usual = addFunction(entry, lanes, "usual", features);
  llvm::append_range(code.operands, llvm::seq(entry.function->numOperands()));
  addUsualPath(entry, code, graphs);
  if (!abi)
    addSimplerPaths(entry, code);
  return code;
}

std::string Generator::emitObject() {
  std::vector<Entry> entries = listEntries();
  std::vector<std::tuple<const Entry *, const VectorAbi *, Code>> symbols;
  for (const Entry &entry : entries) {
    Graphs graphs = findGraphs(entry, *entry.function);
    symbols.emplace_back(&entry, nullptr,
                         findCode(entry, graphs, kOneLane, nullptr));
    for (const VectorAbi &abi : isX86()
                                    ? llvm::ArrayRef<VectorAbi>(kX86Abis)
                                    : llvm::ArrayRef<VectorAbi>(kAArch64Abis)) {
      auto lanes = llvm::ElementCount::get(abi.bits / entry.format->width,
                                           abi.isScalable());
      if (entry.hasVectorForms() && lanes.isVector() &&
          (entry.function->formula().numResults == 1 ||
           abi.pointersPerRegister != 0))
        symbols.emplace_back(&entry, &abi,
                             findCode(entry, graphs, lanes, &abi));
    }
  }
  orExit(backend.optimize(module));
  for (const auto &[code, ranges] : unguarded) {
    code.usual->removeFnAttr(llvm::Attribute::NoImplicitFloat);
    guardUsualPath(code, ranges);
  }
  for (const auto &[entry, code] : llvm::make_second_range(shapes))
    if (code.careful)
      emitCarefulPath(*entry, code);
  for (llvm::Function &body : module)
    if (!body.isDeclaration())
      body.setLinkage(llvm::GlobalValue::InternalLinkage);
  for (const auto &[entry, abi, code] : symbols) {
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

static std::string printDeclarations(bool areRecent) {
  std::string text;
  for (const Entry &entry : listEntries()) {
    const Formula &formula = entry.function->formula();
    StringRef real = entry.format == &kF32 ? "float" : "double";
    if (entry.hasVectorForms() && formula.numResults == 1 &&
        entry.isRecent == areRecent)
      text += llvm::formatv(
          "ULPINE_SIMD {0} {1}({2}) ULPINE_NOTHROW;\n", real, entry.symbol,
          llvm::join(std::vector(formula.numFloats, real), ", "));
  }
  return text;
}

static std::string printHeader() {
  return R"c(/* Tells gcc of the vector functions in libulpine-libm. It includes nothing, so
   that it may come before a file's own _GNU_SOURCE.
   SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception */
#ifndef ULPINE_LIBM_H
#define ULPINE_LIBM_H

#if defined(__GNUC__) && !defined(__clang__) && defined(__NO_MATH_ERRNO__)
#define ULPINE_SIMD __attribute__((__simd__("notinbranch"), __const__))
#else
#define ULPINE_SIMD
#endif

#if !defined(__cplusplus)
#define ULPINE_NOTHROW __attribute__((__nothrow__))
#elif __cplusplus >= 201103L
#define ULPINE_NOTHROW noexcept(true)
#else
#define ULPINE_NOTHROW throw()
#endif

#ifdef __cplusplus
extern "C" {
#endif
)c" + printDeclarations(/*areRecent=*/false) +
         R"c(
/* These may be the program's own functions, unless it asks for the library's. */
#if !defined(__STDC_WANT_IEC_60559_FUNCS_EXT__) &&                             \
    !(defined(__STDC_VERSION__) && __STDC_VERSION__ > 201710L)
#undef ULPINE_SIMD
#define ULPINE_SIMD
#endif
)c" + printDeclarations(/*areRecent=*/true) +
         R"c(#ifdef __cplusplus
}
#endif

#undef ULPINE_NOTHROW
#undef ULPINE_SIMD
#endif /* ULPINE_LIBM_H */
)c";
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

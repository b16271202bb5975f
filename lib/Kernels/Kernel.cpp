//===- Kernel.cpp - Takes a kernel through the compiler -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "KernelModule.h"
#include "ulpine/Driver/Compiler.h"
#include "ulpine/Kernels/Running.h"

#include "llvm/IR/Module.h"

using namespace ulpine;
using namespace ulpine::kernels;
using llvm::Expected;

const std::string &Kernel::getName() const { return definition->name; }
const std::string &Kernel::getSymbol() const { return definition->symbol; }
const Target &Kernel::getTarget() const { return definition->target; }
unsigned Kernel::getVec() const { return definition->lanes; }
unsigned Kernel::getBlock() const { return definition->options.block; }
llvm::ArrayRef<Parameter> Kernel::getParameters() const {
  return definition->parameters;
}
llvm::ArrayRef<Step> Kernel::getSteps() const { return definition->steps; }
llvm::ArrayRef<uint32_t> Kernel::getResults() const {
  return definition->results;
}
ElementType Kernel::getWorkingType(const Parameter &input) const {
  return definition->workingType(input.type);
}
bool Kernel::hasRowStrides() const { return definition->hasRowStrides; }

Expected<Kernel> Kernel::withRowStrides() const {
  if (getTarget().isCpu())
    return gotButNeeds(getName(), "a CPU for row strides", "a GPU");
  auto strided = std::make_shared<Definition>(*definition);
  strided->hasRowStrides = true;
  strided->symbol += "_rows";
  for (Parameter &parameter : strided->parameters)
    if (parameter.role == Role::Row)
      parameter.role = Role::Array;
  return Kernel(strided);
}

/// Runs `use` on the kernel's MLIR. A kernel has no source to point into, so
/// its first diagnostic becomes the error.
template <typename Result>
static Expected<Result> withModule(
    const Definition &kernel, ModuleForm form,
    llvm::function_ref<Expected<Result>(mlir::ModuleOp, const Backend &)> use) {
  mlir::DialectRegistry registry;
  registerEverything(registry);
  mlir::MLIRContext context(registry, mlir::MLIRContext::Threading::DISABLED);
  std::string problem;
  context.getDiagEngine().registerHandler([&](mlir::Diagnostic &diagnostic) {
    if (diagnostic.getSeverity() == mlir::DiagnosticSeverity::Error &&
        problem.empty())
      problem = diagnostic.str();
  });
  Expected<Backend> backend = Backend::create(
      kernel.target, {.codeObjectVersion = kernel.options.codeObjectVersion});
  if (!backend)
    return backend.takeError();
  Expected<Result> result = use(*buildModule(context, kernel, form), *backend);
  if (result)
    return result;
  std::string reason = toString(result.takeError());
  return llvm::createStringError(kernel.name + ": " +
                                 (problem.empty() ? reason : problem));
}

Expected<std::string> Kernel::emit(llvm::StringRef kind, int64_t llvmVersion,
                                   llvm::raw_ostream &warnings) const {
  CompileOptions options{.isExpanded = true};
  options.llvmVersion = llvmVersion;
  bool isSource = kind == "source";
  std::optional<OutputKind> output =
      llvm::expectedToOptional(parseOutputKind(isSource ? "mlir" : kind));
  if (!output)
    return gotButNeeds(getName(), "the output kind '" + kind + "'",
                       "source, mlir, llvm, asm or obj");
  options.output = *output;
  return withModule<std::string>(
      *definition, isSource ? ModuleForm::Source : ModuleForm::Expanded,
      [&](mlir::ModuleOp module,
          const Backend &backend) -> Expected<std::string> {
        if (!isSource)
          return compile(module, backend, options, warnings);
        std::string text;
        llvm::raw_string_ostream(text) << module << '\n';
        return text;
      });
}

Expected<CpuKernel> CpuKernel::load(const Kernel &kernel) {
  const Definition &definition = *kernel.definition;
  if (!Backend::runsOnHost(definition.target))
    return gotButNeeds(definition.name,
                       "target '" + definition.target.name + "'",
                       "one that this CPU can run, such as native");
  return withModule<CpuKernel>(
      definition, ModuleForm::WithStart,
      [&](mlir::ModuleOp source,
          const Backend &backend) -> Expected<CpuKernel> {
        llvm::LLVMContext context;
        auto module = lowerToLLVM(source, backend, context);
        if (!module)
          return module.takeError();
        addPackedCall(*(*module)->getFunction(definition.symbol), "packed");
        Expected<Jit> jit = Jit::load(**module, backend);
        if (!jit)
          return jit.takeError();
        Expected<void *> entry = jit->lookup("packed");
        if (!entry)
          return entry.takeError();
        return CpuKernel(kernel, *jit, reinterpret_cast<Entry>(*entry));
      });
}

//===- Building.cpp - The builder and the compiler, for Python ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bindings.h"
#include "ulpine/Catalog/Function.h"
#include "ulpine/Driver/Compiler.h"
#include "ulpine/Kernels/Builder.h"
#include "ulpine/Runtime/FloatMode.h"

#include "llvm/Support/JSON.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace ulpine;
using namespace ulpine::kernels;
using namespace ulpine::python;
namespace nb = nanobind;
using namespace nb::literals;

/// For whatever may round a number.
using InDefaultMode = nb::call_guard<DefaultFloatMode>;
using Operand = std::variant<double, Expr>;
/// What was emitted, and the warnings.
using Emitted = std::tuple<nb::bytes, std::string>;

static Expr toExpr(const Operand &operand) {
  return std::visit([](const auto &value) { return Expr(value); }, operand);
}

static Expr verified(const Expr &value) {
  check(value.verify());
  return value;
}

static void bindOptions(nb::module_ &module) {
  nb::class_<Options>(module, "Options")
      .def(nb::init<>())
      .def_rw("type", &Options::type)
      .def_rw("compute", &Options::compute)
      .def_rw("inputs", &Options::inputs)
      .def_rw("outputs", &Options::outputs)
      .def_rw("vec", &Options::vec, nb::arg().none())
      .def_rw("block", &Options::block)
      .def_rw("target", &Options::target)
      .def_rw("max_ulp", &Options::maxUlp, nb::arg().none())
      .def_rw("reproducible", &Options::reproducible)
      .def_rw("saturate", &Options::saturate)
      .def_rw("denormals", &Options::denormals)
      .def_rw("code_object_version", &Options::codeObjectVersion,
              nb::arg().none());
}

static void bindExpressions(nb::module_ &module) {
  nb::class_<Expr>(module, "Value").def_prop_ro("type", [](const Expr &value) {
    std::optional<ElementType> type = value.getType();
    return type ? std::optional(nameOf(*type).str()) : std::nullopt;
  });
  module.def(
      "call",
      [](const std::string &op, const std::vector<Operand> &operands) {
        std::vector<Expr> values, results;
        llvm::transform(operands, std::back_inserter(values), toExpr);
        llvm::transform(callForAllResults(op, values),
                        std::back_inserter(results), verified);
        return results;
      },
      InDefaultMode());
  module.def(
      "cast",
      [](const Expr &value, const std::string &type) {
        return verified(
            kernels::cast(value, unwrap(parseElementType("cast", type))));
      },
      InDefaultMode());
  module.def(
      "round_to",
      [](double number, const std::string &type) {
        const Format *format = findFormat(type);
        if (!format)
          throw Failure("round_to: got type '" + type +
                        "'; needs a float type");
        return format->decode(format->encode(number));
      },
      InDefaultMode());
  module.def(
      "call_in_default_mode",
      [](nb::handle function, const nb::tuple &arguments,
         const nb::dict &keywords) {
        PyObject *result =
            PyObject_Call(function.ptr(), arguments.ptr(), keywords.ptr());
        if (!result)
          throw nb::python_error();
        return nb::steal(result);
      },
      InDefaultMode());

  nb::class_<Builder>(module, "Builder")
      .def("__init__",
           [](Builder *builder, const std::string &name,
              const Options &options) {
             shareImportPath();
             new (builder) Builder(name, options);
           })
      .def("input",
           [](Builder &builder, const std::string &name, Role role) {
             return verified(builder.input(name, role));
           })
      .def("constant", &Builder::constant, InDefaultMode())
      .def("output", &Builder::output, InDefaultMode())
      .def("build", [](const Builder &builder) {
        return compileSafely([&] { return builder.build(); });
      });
}

static Emitted emit(const Kernel &kernel, const std::string &kind,
                    int64_t llvmVersion) {
  std::string warnings;
  llvm::raw_string_ostream os(warnings);
  std::string output =
      compileSafely([&] { return kernel.emit(kind, llvmVersion, os); });
  return {nb::bytes(output.data(), output.size()), warnings};
}

/// Each step's op, operands and payload.
static auto listSteps(const Kernel &kernel) {
  std::vector<std::tuple<std::string, std::vector<uint32_t>, uint64_t>> steps;
  for (const Step &step : kernel.getSteps())
    steps.emplace_back(step.kind == Step::Kind::Input      ? "input"
                       : step.kind == Step::Kind::Constant ? "constant"
                       : step.kind == Step::Kind::Cast     ? "cast"
                                                           : step.op,
                       step.operands, step.payload);
  return steps;
}

static void bindKernel(nb::module_ &module) {
  nb::class_<Parameter>(module, "Parameter")
      .def_ro("name", &Parameter::name)
      .def_ro("role", &Parameter::role)
      .def_prop_ro("type",
                   [](const Parameter &p) { return nameOf(p.type).str(); });
  nb::class_<Kernel>(module, "Kernel")
      .def_prop_ro("name", &Kernel::getName)
      .def_prop_ro("symbol", &Kernel::getSymbol)
      .def_prop_ro("vec", &Kernel::getVec)
      .def_prop_ro("block", &Kernel::getBlock)
      .def_prop_ro("parameters",
                   [](const Kernel &k) { return k.getParameters().vec(); })
      .def_prop_ro("target",
                   [](const Kernel &k) {
                     return k.getTarget().isCpu() ? k.getTarget().name
                                                  : k.getTarget().spelling();
                   })
      .def_prop_ro("device",
                   [](const Kernel &kernel) {
                     const Target &target = kernel.getTarget();
                     return target.isCpu()                     ? "cpu"
                            : target.kind == Target::Kind::Amd ? "hip"
                                                               : "cuda";
                   })
      .def_prop_ro("steps", listSteps)
      .def_prop_ro("results",
                   [](const Kernel &k) { return k.getResults().vec(); })
      .def("with_row_strides",
           [](const Kernel &k) { return unwrap(k.withRowStrides()); })
      .def("emit", emit);
  module.def("kernel_names", listNamedKernels);
  module.def(
      "named_kernel", [](const std::string &name, const Options &options) {
        shareImportPath();
        return compileSafely([&] { return buildNamedKernel(name, options); });
      });
}

static Emitted expand(const nb::bytes &text, const std::string &kind,
                      const Options &budget, bool remarks, int64_t llvmVersion,
                      bool expandsOnly, bool requiresAll) {
  auto source = llvm::MemoryBuffer::getMemBufferCopy(
      {text.c_str(), text.size()}, "<text>");
  CompileOptions options{.expandsOnly = expandsOnly,
                         .requiresAll = requiresAll};
  options.expand.maxUlp = budget.maxUlp.value_or(options.expand.maxUlp);
  options.expand.reproducible = budget.reproducible;
  options.expand.denormals = budget.denormals;
  options.expand.remarks = remarks;
  options.expand.target = budget.target;
  options.backend.codeObjectVersion = budget.codeObjectVersion;
  options.llvmVersion = llvmVersion;
  options.output = isLLVMInput(*source) ? OutputKind::LLVM : OutputKind::MLIR;
  if (!kind.empty())
    options.output = unwrap(parseOutputKind(kind));

  std::string diagnostics;
  llvm::raw_string_ostream os(diagnostics);
  auto job = [&]() -> llvm::Expected<std::string> {
    llvm::Expected<std::string> output =
        compile(std::move(source), options, os);
    if (output)
      return output;
    os << toString(
        handleErrors(output.takeError(), [](const AlreadyReported &) {}));
    return llvm::createStringError(llvm::StringRef(diagnostics).rtrim());
  };
  std::string output = compileSafely(job, text.size());
  return {nb::bytes(output.data(), output.size()), toUTF8(diagnostics)};
}

/// As JSON.
static std::string describeFunctions() {
  llvm::json::Array records;
  for (const Function &function : allFunctions()) {
    const Formula &formula = function.formula();
    records.push_back(llvm::json::Object{
        {"name", function.name},
        {"op", function.opName},
        {"definition", function.definition},
        {"operands", std::string(formula.numFloats, 'f') +
                         std::string(formula.takesInteger, 'i')},
        {"results",
         std::string(formula.numResults, formula.givesBool ? 'b' : 'f')},
        {"takes_complex",
         findFunctionOfOp(("complex." + function.name).str()) != nullptr},
        {"derivatives", llvm::json::Array(function.derivatives)}});
  }
  return llvm::to_string(llvm::json::Value(std::move(records)));
}

void python::bindBuilding(nb::module_ &module) {
  nb::enum_<Role>(module, "Role")
      .value("ARRAY", Role::Array)
      .value("ROW", Role::Row)
      .value("SCALAR", Role::Scalar)
      .value("OUTPUT", Role::Output);
  bindOptions(module);
  bindKernel(module);
  bindExpressions(module);
  module.def("expand", expand);
  module.def("describe_functions", describeFunctions);
}

"""Checks the generated C++ against the installed PyTorch: python -m opcompat_recorder.hostdevice.check WORK_FOLDER

It needs the packaged command and a C++ compiler, and takes some minutes.
"""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path

import torch
import torchgen
import yaml
from torchgen.gen import parse_native_yaml
from torchgen.model import NativeFunction, SchemaKind

from opcompat_recorder.hostdevice.building import DEVICE, compile_cpp, load_device, opcompat

_NATIVE = Path(torchgen.__file__).parent / "packaged/ATen/native"

_MODEL = r"""
operators:
  aten::add.Tensor: {include_all_overloads: false}
  aten::empty.memory_format: {include_all_overloads: false, is_root_operator: false}
kernel_metadata:
  add_stub: [Float, Long]
  '"odd\tag??/': [Bool]
  unused: []
custom_classes: [__torch__.torch.classes.acme.Tokenizer]
build_features: [xnnpack]
debug_info: ['{"is_new_style_rule": true, "asset_info": {"m": {"md5_hash": ["0123456789abcdef0123456789abcdef"]}}}']
"""

_SELECTION_TEST = r"""
#include <ATen/Dispatch.h>
#include <ATen/core/op_registration/op_allowlist.h>
using namespace c10::impl;
static_assert(op_allowlist_check("aten::add.Tensor") && !op_allowlist_check("aten::empty.memory_format"));
static_assert(custom_class_allowlist_check("__torch__.torch.classes.acme.Tokenizer"));
static_assert(!custom_class_allowlist_check("__torch__.torch.classes.acme.Other"));
static_assert(is_build_feature_available("xnnpack") && !is_build_feature_available("kineto"));
static_assert(at::should_include_kernel_dtype("add_stub", at::kLong));
static_assert(at::should_include_kernel_dtype(R"("odd\tag??/)", at::kBool));
static_assert(!at::should_include_kernel_dtype("add_stub", at::kHalf));
static_assert(!at::should_include_kernel_dtype("unused", at::kFloat));
static_assert(!at::should_include_kernel_dtype("mul_cpu", at::kFloat));
"""

# The real header is not public; this has the two members that gen_oplist's output uses.
_MODEL_CHECKER = """
#include <string>
#include <unordered_set>
namespace facebook::pytorch::supported_model {
struct SupportedMobileModelChecker {
  static SupportedMobileModelChecker& singleton();
  void set_supported_md5_hashes(std::unordered_set<std::string>);
};
}
"""


def write(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def check_selective_build(work: Path) -> None:
    opcompat("oplist", write(work / "model.yaml", _MODEL), "--output-dir", work / "ATen")
    write(work / "fb/supported_mobile_models/SupportedMobileModels.h", _MODEL_CHECKER)
    sources = write(work / "test.cpp", _SELECTION_TEST), work / "ATen/SupportedMobileModelsRegistration.cpp"
    compile_cpp("-fsyntax-only", "-DTEMPLATE_SELECTIVE_BUILD", "-I", work, *sources)
    print("selective build: PyTorch's own tests keep what the model lists, and nothing else")


def backend_file(work: Path, functions: Sequence[NativeFunction], symbolic: bool) -> Path:
    backend = {
        "backend": "PrivateUse1",
        "cpp_namespace": "acme::native",
        "device_guard": True,
        "supported": [str(each.func.name) for each in functions],
        "symint": [str(each.func.name) for each in functions if symbolic and each.func.has_symint()],
    }
    return write(work / "backend.yaml", yaml.safe_dump(backend))


def check_signatures(work: Path, functions: Sequence[NativeFunction], symbolic: bool, register: bool) -> None:
    """Compiles the stubs of these operators, asserting that each wrapper has the type that the dispatcher expects.

    Registration is most of the compiler's work and depends on those types alone, so one run with it is enough.
    """
    source = backend_file(work, functions, symbolic)
    opcompat("stubs", "-s", source, "-o", work / "bundled")
    opcompat("stubs", "-s", source, "-o", work / "own", "--native-functions", _NATIVE / "native_functions.yaml")
    if any(each.read_bytes() != (work / "own" / each.name).read_bytes() for each in (work / "bundled").iterdir()):
        raise SystemExit(f"The bundled catalog and native_functions.yaml give different files in {work}.")
    text = (work / "bundled/RegisterPrivateUse1.cpp").read_text()
    wrapped = re.findall(r"&wrap_(\w+)\)", text)
    asserts = (f"static_assert(std::is_same_v<decltype(wrap_{name}), at::_ops::{name}::schema>);" for name in wrapped)
    if not register:
        text = re.sub(r"m\.impl\(.*, (&\w+)\)", r"(void)m, (void)\1", text)
    test = write(work / "test.cpp", "\n".join([text, "#include <ATen/Operators.h>", *asserts]))
    compile_cpp("-fsyntax-only", "-I", work / "bundled", test)
    print(f"{work.name}: {len(functions)} kernels and {len(wrapped)} wrappers compile, with the dispatcher's types")


def check_values(work: Path) -> None:
    load_device(work)
    a, b = torch.rand(2, 3), torch.rand(2, 3)

    def expect(actual: torch.Tensor, wanted: torch.Tensor) -> None:
        torch.testing.assert_close((str(actual.device) == DEVICE, actual.cpu()), (True, wanted))

    x, y, out = a.to(DEVICE), b.to(DEVICE), torch.empty(0, device=DEVICE)
    expect(torch.add(x, y, alpha=2), a + 2 * b)
    torch.add(x, y, out=out)
    expect(out, a + b)
    x.add_(y)
    expect(x, a + b)
    expect(y.view(3, 2), b.view(3, 2))
    expect(torch.special.psi(y), b.digamma())
    torch._foreach_neg_([x, y])
    expect(x, -a - b)
    expect(y, -b)
    mean, variance = torch.zeros(3).to(DEVICE), torch.ones(3).to(DEVICE)
    torch.ops.aten._native_batch_norm_legit(a.to(DEVICE), None, None, mean, variance, True, 1.0, 1e-5)
    expect(mean, a.mean(0))
    expect(variance, a.var(0))
    print("device: add, add_, add.out, a SymInt kernel, an autograd kernel, and list and mutating variants are right")


def main() -> None:
    parser = argparse.ArgumentParser(description="Checks the generated C++ against the installed PyTorch.")
    parser.add_argument("work", type=Path, help="a folder for the generated files and the builds")
    work = parser.parse_args().work
    check_selective_build(work / "selective-build")
    check_values(work / "device")
    functions = parse_native_yaml(str(_NATIVE / "native_functions.yaml"), str(_NATIVE / "tags.yaml")).native_functions
    functional = [each for each in functions if each.func.kind() is SchemaKind.functional]
    check_signatures(work / "functional-operators", functional, symbolic=True, register=False)
    check_signatures(work / "all-operators", functions, symbolic=False, register=True)


if __name__ == "__main__":
    main()

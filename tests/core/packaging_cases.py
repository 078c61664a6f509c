"""Prints packaging_cases.tsv: what the `packaging` library answers, for our own parsers to be held against."""

from packaging.markers import Marker
from packaging.specifiers import SpecifierSet
from packaging.version import Version

VERSIONS = """0.9 1.0.dev1 1.0a1.dev2 1.0a1 1.0-alpha.2 1.0b1 1.0rc1 1.0c2 1.0rc2.post1 1.0 v1.0.0 1.0+cpu 1.0+cu118
1.0+cu118.2 1.0+cu118.10 1.0+7 1.0.post1.dev1 1.0-1 1.0.post2 1.0.1 1.1.dev20261201+cu132 1.1 1.10 2 1!0.5"""
RANGES = """==1.0 ==1.0+cpu !=1.0 ==1.0.* !=1.* >1.0 >=1.0 <1.0 <=1.0 <1.1 >1.0rc1 <1.0rc2 >1.0.post1 ~=1.0 ~=1.0.0
~=1.0rc1 ===1.0 >=1.0a1,<2,!=1.1"""
MARKERS = [
    "python_version < '3.9'",
    "python_version >= '3.9'",
    "'3.9' < python_version",
    "python_version ~= '3.8'",
    "python_version == '3.*'",
    "python_version in '3.9 3.10'",
    "python_full_version >= '3.10.0rc1'",
    "sys_platform=='win32' and platform_machine == 'AMD64'",
    "platform_system != 'Windows' or implementation_name == 'pypy'",
    "'linux' not in sys_platform",
    "(os_name == 'nt' or os_name == 'java') and (python_version < '3' or platform_python_implementation == 'CPython')",
]
WINDOWS = {"os_name": "nt", "sys_platform": "win32", "platform_system": "Windows", "platform_machine": "AMD64"}
WINDOWS |= {"python_version": "3.10", "python_full_version": "3.10.0"}

versions = VERSIONS.split()
in_order = sorted({Version(text) for text in versions})
for text in versions:
    print("rank", text, in_order.index(Version(text)), sep="\t")
for text in RANGES.split():
    allowed = (SpecifierSet(text).contains(version, prereleases=True) for version in versions)
    print("range", text, "".join(str(int(each)) for each in allowed), sep="\t")
for text in MARKERS:
    print("marker", text, int(Marker(text).evaluate(WINDOWS)), sep="\t")
